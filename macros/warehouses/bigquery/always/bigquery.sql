{# BigQuery. warehouse/interface/ explains each macro. Its catalog does not show in advance what is denied. #}


{% macro bigquery__hindsight_traits() %}
    {{ return({
        'has_transactions': false,
        'view_configs': ['grants', 'labels', 'grant_access_to'],
        'bills_by_column': true,
        'null_type': 'int64',
        'has_positional_structs': true,
        'zoned_timestamp': 'timestamp',
        'day_first_date': "parse_date('%d/%m/%Y', #)",
        'hidden_columns': ['_partitiontime', '_partitiondate', '_table_suffix'],
    }) }}
{% endmacro %}


{# ---- Recording ---- #}

{% macro bigquery__hindsight_is_supported() %}
    {{ return(adapter.type() == 'bigquery') }}
{% endmacro %}

{% macro bigquery__hindsight_column_types() %}
    {{ return({
        'text': 'string',
        'integer': 'int64',
        'float': 'float64',
        'boolean': 'bool',
        'timestamp': 'timestamp',
    }) }}
{% endmacro %}

{% macro bigquery__hindsight_text_literal(text) %}
    {{ return(hindsight._backslash_literal(text)) }}
{% endmacro %}

{#
    Without parse_json, each half of a character above U+FFFF becomes U+FFFD. Without "round", parse_json refuses some
    floats of 17 digits. Integers of 64 bits stay exact.
#}
{% macro bigquery__hindsight_json_rows(json) %}
    {{ return({
        'rows': 'unnest(json_query_array(parse_json(' ~ json ~ ", wide_number_mode => 'round'))) as item",
        'value': "json_value(item, '$[#]')",
    }) }}
{% endmacro %}

{#
    Past dbt's cache, so that jobs that started before the table existed do not each spend its small quota of DDL.
    dbt shows no table in a dataset that this role may not list, and overlooks datasets whose names start with _.
#}
{% macro bigquery__hindsight_inspect_table(table) %}
    {% set is_known = hindsight._find_relation(table) is not none %}
    {% set failure = none if is_known else hindsight._try_commit(['select 1 from ' ~ table ~ ' limit 0']) %}
    {% set error = failure.error if failure else '' %}
    {{ return({
        'columns': [] if failure else hindsight._column_names(table),
        'has_schema': 'Not found: Dataset' not in error,
        'denied': [],
        'failure': none if modules.re.search('Not found: (Dataset|Table)', error) else failure,
    }) }}
{% endmacro %}

{# Each of dbt's statements is a job of its own, and no transaction spans jobs. #}
{% macro bigquery__hindsight_commit(statements) %}
    {% for sql in statements %}
        {% set error = hindsight._query(hindsight._bigquery_script(sql))[0].refusal %}
        {% if error %}
            {{ return(hindsight._failure(error)) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{#
    A script that runs `sql`, and selects its error as `refusal`. A table takes 25 DML statements in ten seconds, and
    of two updates at once only one wins. A refused statement has changed nothing, so it is repeated for up to five
    minutes. The pauses are random, so that jobs spread out, and are loops, because BigQuery cannot sleep.
#}
{% macro _bigquery_script(sql) %}
    {% set busy = 'Exceeded rate limits|Too many DML statements outstanding|Could not serialize access' %}
    {{ return([
        'declare refusal string;',
        'declare give_up_at timestamp default timestamp_add(current_timestamp(), interval 5 minute);',
        'declare retry_at timestamp;',
        'loop',
            'begin\n' ~ sql ~ '\n;',
                'break;',
            'exception when error then',
                "if not regexp_contains(@@error.message, '" ~ busy ~ "') or current_timestamp() > give_up_at then",
                    'set refusal = @@error.message;',
                    'break;',
                'end if;',
            'end;',
            'set retry_at = timestamp_add(current_timestamp(), interval cast(2 + 8 * rand() as int64) second);',
            'while current_timestamp() < retry_at do end while;',
        'end loop;',
        'select refusal as refusal',
    ] | join(' ')) }}
{% endmacro %}

{# A new table inherits its dataset's default expiry, so that is cleared in the same job. #}
{% macro bigquery__hindsight_create_lasting_table(table, definitions) %}
    {{ return([
        hindsight.default__hindsight_create_lasting_table(table, definitions)[0]
        ~ ' partition by date(executed_at) cluster by project_name, environment, unique_id;\n'
        ~ hindsight._bigquery_clear_expiry(table)
    ]) }}
{% endmacro %}

{% macro _bigquery_clear_expiry(table) -%}
    alter table {{ table }} set options (expiration_timestamp = null, partition_expiration_days = null)
{%- endmacro %}

{# One statement, because a table allows five metadata changes in ten seconds. #}
{% macro bigquery__hindsight_add_columns(table, definitions) %}
    {% set additions = 'add column if not exists ' ~ definitions | join(', add column if not exists ') %}
    {{ return(['alter table ' ~ table ~ ' ' ~ additions]) }}
{% endmacro %}

{% macro bigquery__hindsight_insert_time(table, invocation) -%}
    current_timestamp()
{%- endmacro %}

{% macro bigquery__hindsight_shifted_time(time, from, to) -%}
    timestamp_add({{ time }}, interval timestamp_diff({{ to }}, {{ from }}, microsecond) microsecond)
{%- endmacro %}


{# ---- The marts ---- #}

{% macro bigquery__hindsight_md5(expression) -%}
    to_hex(md5({{ expression }}))
{%- endmacro %}

{% macro bigquery__hindsight_days_ago(days) -%}
    timestamp_sub(current_timestamp(), interval {{ days }} day)
{%- endmacro %}

{# Only a filter on executed_at skips partitions, so each branch derives the day from it. -1 is a clock set back. #}
{% macro bigquery__hindsight_with_finish_day(results, longest_run_days) -%}
    {%- for days in range(-1, longest_run_days + 1) %}
    select *, date_add(date(executed_at), interval {{ days }} day) as finished_on
    from {{ results }}
    where date_diff(date(recorded_at), date(executed_at), day) = {{ days }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{% macro bigquery__hindsight_split_to_rows(expression) %}
    {{ return({'rows': 'unnest(split(' ~ expression ~ ", ',')) as part", 'value': 'part'}) }}
{% endmacro %}

{% macro bigquery__hindsight_list_views(view) %}
    {% set sql %}
        select table_name as name, view_definition as text from {{ view.without_identifier() }}.INFORMATION_SCHEMA.VIEWS
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{# A view that is not made anew each day would reach its dataset's default expiry. #}
{% macro bigquery__hindsight_finish_view(view) %}
    {% do hindsight._execute('alter view ' ~ view ~ ' set options (expiration_timestamp = null)') %}
    {% do persist_docs(view, model) %}
    {% for dataset in config.get('grant_access_to') or [] %}
        {% do adapter.grant_access_to(view, 'view', none, dataset) %}
    {% endfor %}
{% endmacro %}


{# ---- Triage ---- #}

{% macro bigquery__hindsight_any_as_text(expression) -%}
    if({{ expression }} is null, null, format('%t', {{ expression }}))
{%- endmacro %}

{% macro bigquery__hindsight_row_as_json(alias, table) -%}
    to_json_string({{ alias }})
{%- endmacro %}

{# Only trying tells. An update or delete needs the same right as an insert, which every caller has made or tried. #}
{% macro bigquery__hindsight_may(right, table) %}
    {% set trial = [] if right in ['update', 'delete'] else hindsight._harmless_statements(right, table) %}
    {{ return(not hindsight._try_commit(trial)) }}
{% endmacro %}


{# ---- Names and listings ---- #}

{% macro bigquery__hindsight_quote(name) %}
    {{ return('`' ~ name | replace('\\', '\\\\') | replace('`', '\\`') ~ '`') }}
{% endmacro %}

{# A missing dataset has no INFORMATION_SCHEMA, so the list of datasets is asked first. #}
{% macro bigquery__hindsight_list_tables(database, schema) %}
    {% if schema.startswith('_') %}
        {{ return(hindsight._bigquery_list_hidden(database, schema)) }}
    {% endif %}

    {% set datasets = hindsight._listings().setdefault('datasets', {}) %}
    {% if database not in datasets %}
        {% do datasets.update({database: adapter.list_schemas(database)}) %}
    {% endif %}

    {% set candidates = [schema] if schema in datasets[database] else datasets[database] %}
    {% for dataset in candidates if dataset | lower == schema | lower %}
        {{ return(hindsight._bigquery_list_from_catalog(database, dataset)) }}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}

{% macro _bigquery_list_from_catalog(database, dataset) %}
    {% set catalog = hindsight._bigquery_catalog(database, dataset) %}
    {% set sql %}
        select t.table_catalog, t.table_schema, t.table_name, t.table_type, o.option_value as table_comment
        from {{ catalog }}.TABLES as t
        left join {{ catalog }}.TABLE_OPTIONS as o on t.table_name = o.table_name and o.option_name = 'description'
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{#
    A dataset whose name starts with _ is in neither the list of datasets nor INFORMATION_SCHEMA. Only BigQuery's API
    shows its tables, and only dbt 1 lets a macro ask it.
#}
{% macro _bigquery_list_hidden(database, dataset) %}
    {% set any_table = hindsight._exact_table({'database': database, 'schema': dataset, 'identifier': 'any'}) %}
    {% if not hindsight._warehouse('has_schema')(any_table) %}
        {{ return([]) }}
    {% elif not hindsight._is_dbt_1() %}
        {{ return(hindsight._bigquery_list_from_catalog(database, dataset)) }}
    {% endif %}

    {% set types = {
        'table': 'BASE TABLE', 'view': 'VIEW', 'materialized_view': 'MATERIALIZED VIEW', 'external': 'EXTERNAL'
    } %}
    {% set rows = [] %}
    {% for relation in adapter.list_relations_without_caching(any_table) if relation.type in types %}
        {# A description costs one request, and only those of backups are ever read. #}
        {% set details = adapter.get_bq_table(relation) if '_backup_' in relation.identifier else none %}
        {% do rows.append({
            'table_catalog': database,
            'table_schema': dataset,
            'table_name': relation.identifier,
            'table_type': types[relation.type],
            'table_comment': details.description if details else none,
        }) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}

{% macro _bigquery_catalog(database, dataset) -%}
    {{ hindsight._quote(database) }}.{{ hindsight._quote(dataset) }}.INFORMATION_SCHEMA
{%- endmacro %}


{# ---- Cloning ---- #}

{# "or replace" is refused where the partitioning differs. #}
{% macro bigquery__hindsight_copy_table(from, to, existing) %}
    {% if existing %}
        {% set kinds = {'EXTERNAL': 'external table', 'SNAPSHOT': 'snapshot table'} %}
        {% set drop = hindsight._drop_statement(to, dict(existing, type=kinds.get(existing.type, existing.type))) %}
        {{ return(hindsight._clone_after_trial('create table', from, to, drop)) }}
    {% endif %}
    {{ return(['create table ' ~ to ~ ' clone ' ~ from]) }}
{% endmacro %}


{# ---- The type guard ---- #}

{% macro bigquery__hindsight_list_columns(relations) %}
    {% if relations[0].schema.startswith('_') and hindsight._is_dbt_1() %}
        {{ return(hindsight._bigquery_hidden_columns(relations)) }}
    {% endif %}

    {% set sql %}
        {% for relation in relations %}
        select {{ loop.index }} as side, column_name as name, data_type as type
        from {{ hindsight._bigquery_catalog(relation.database, relation.schema) }}.COLUMNS
        where table_name = {{ hindsight._text_literal(relation.identifier) }}
        {{ 'union all' if not loop.last }}
        {% endfor %}
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{# INFORMATION_SCHEMA leaves out a dataset whose name starts with _. #}
{% macro _bigquery_hidden_columns(relations) %}
    {% set columns = [] %}
    {% for relation in relations %}
        {% set side = loop.index %}
        {% for field in adapter.get_bq_table(relation).schema %}
            {% do columns.append({'side': side, 'name': field.name, 'type': hindsight._bigquery_field_type(field)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# The type of one of the API's fields, as INFORMATION_SCHEMA would write it. #}
{% macro _bigquery_field_type(field) %}
    {% set members = [] %}
    {% for member in field.fields %}
        {% do members.append(member.name ~ ' ' ~ hindsight._bigquery_field_type(member)) %}
    {% endfor %}

    {% set word = {'INTEGER': 'INT64', 'FLOAT': 'FLOAT64', 'BOOLEAN': 'BOOL'}.get(field.field_type, field.field_type) %}
    {% set sizes = [field.max_length, field.precision, field.scale] | select | join(', ') %}
    {% set plain = word ~ '(' ~ sizes ~ ')' if sizes else word %}
    {% set type = 'STRUCT<' ~ members | join(', ') ~ '>' if members else plain %}
    {{ return('ARRAY<' ~ type ~ '>' if field.mode == 'REPEATED' else type) }}
{% endmacro %}

{# A query's schema comes in the API's older type names, and without a range's element type. #}
{% macro bigquery__hindsight_describe_query(query) %}
    {% if config.get('sql_header') %}
        {{ return(none) }}
    {% elif not hindsight._is_dbt_1() %}
        {{ return(hindsight._bigquery_describe_through_table(query)) }}
    {% endif %}

    {% set no_rows = '/* hindsight */ select * from ' ~ query ~ ' where false limit 0' %}
    {% set columns = [] %}
    {% for column in adapter.get_columns_in_select_sql(no_rows) %}
        {% if not modules.re.search('\\bRANGE\\b', column.data_type) %}
            {% set type = modules.re.sub('\\bBOOLEAN\\b', 'BOOL', column.data_type) | replace('`', '') %}
            {% do columns.append({'name': column.name, 'type': type}) %}
        {% endif %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# dbt 2.0 cannot describe a query, or lists a struct's fields as columns called a.b. #}
{% macro _bigquery_describe_through_table(query) %}
    {% set name = 'hindsight_probe_' ~ local_md5(invocation_id ~ this ~ query) %}
    {% set probe = this.incorporate(path={'identifier': name}) %}
    {% set sql %}
        create table {{ probe }}
        options (expiration_timestamp = timestamp_add(current_timestamp(), interval 1 hour))
        as select * from {{ query }} where false limit 0
    {% endset %}
    {% do hindsight._execute(sql) %}
    {% set columns = hindsight._warehouse('list_columns')([probe]) %}
    {% do hindsight._execute('drop table ' ~ probe) %}
    {{ return(columns) }}
{% endmacro %}

{% macro bigquery__hindsight_unstaged_coverage(node) %}
    {% set config = node.config %}
    {% set ignores_changes = (config.on_schema_change or 'ignore') == 'ignore' %}
    {% if config.materialized != 'incremental' or node.language == 'python' or not ignores_changes %}
        {{ return(none) }}
    {% endif %}

    {% set partitioning = config.partition_by or {} %}
    {% set needs_script = config.sql_header or '_dbt_max_partition' in (node.compiled_code or node.raw_code) %}
    {% set skips_merge = partitioning.get('time_ingestion_partitioning') or partitioning.get('copy_partitions') %}
    {{ return('none' if needs_script or skips_merge else 'query') }}
{% endmacro %}

{% macro bigquery__hindsight_parse_scalar_type(word, sizes) %}
    {% set common_words = {
        'int64': 'bigint',
        'integer': 'bigint',
        'float64': 'double',
        'float': 'double',
        'bignumeric': 'numeric',
        'string': 'text',
        'bytes': 'binary',
    } %}
    {% if word in ['numeric', 'bignumeric'] and not sizes %}
        {{ return(hindsight._decimal_type(38, 9) if word == 'numeric' else hindsight._decimal_type(77, 38)) }}
    {% elif word in ['timestamp', 'datetime'] %}
        {% set zone = 'instant' if word == 'timestamp' else 'none' %}
        {{ return({'family': 'timestamp', 'zone': zone, 'precision': 6, 'takes_dates': word == 'datetime'}) }}
    {% elif word == 'boolean' %}
        {{ return({'family': 'bool'}) }}
    {% endif %}
    {{ return(hindsight.default__hindsight_parse_scalar_type(common_words.get(word, word), sizes)) }}
{% endmacro %}

{# An insert converts only towards a wider kind of number. #}
{% macro bigquery__hindsight_is_assignable(incoming, stored) %}
    {% set narrow_to_wide = ['int64', 'numeric', 'bignumeric', 'float64'] %}
    {% set from_word = hindsight._bigquery_type_word(incoming.name) %}
    {% set to_word = hindsight._bigquery_type_word(stored.name) %}
    {% if from_word in narrow_to_wide %}
        {{ return(to_word in narrow_to_wide[narrow_to_wide.index(from_word):]) }}
    {% endif %}
    {{ return(from_word == to_word) }}
{% endmacro %}

{% macro _bigquery_type_word(name) %}
    {{ return(modules.re.split('[(<]', name)[0] | lower) }}
{% endmacro %}

{% macro bigquery__hindsight_scalar_misfit(value, incoming, stored) %}
    {% if stored.family in ['text', 'bytes'] %}
        {{ return(hindsight.default__hindsight_scalar_misfit(value, incoming, stored)) }}
    {% elif not hindsight._warehouse('is_assignable')(incoming, stored) %}
        {{ return(value ~ ' is not null') }}
    {% endif %}

    {% set from_word = hindsight._bigquery_type_word(incoming.name) %}
    {% set to_word = hindsight._bigquery_type_word(stored.name) %}
    {% set written = 'cast(' ~ value ~ ' as ' ~ to_word ~ ')' %}
    {% if to_word == 'float64' %}
        {# Through text, which gives the shortest digits that name the float. #}
        {% set exact_type = 'numeric' if from_word == 'int64' else from_word %}
        {{ return('safe_cast(cast(' ~ written ~ ' as string) as ' ~ exact_type ~ ') is distinct from ' ~ value) }}
    {% endif %}
    {% set is_rounded = written ~ ' != trunc(' ~ written ~ ', ' ~ stored.scale ~ ')' %}
    {{ return(is_rounded ~ ' or abs(' ~ written ~ ") >= cast('1e" ~ stored.digits ~ "' as bignumeric)") }}
{% endmacro %}

{# A new field is left to on_schema_change. #}
{% macro bigquery__hindsight_struct_misfit(value, stored, conditions) %}
    {{ return(hindsight._shared_fields_misfit(stored, conditions)) }}
{% endmacro %}

{# A cast takes no sizes here. #}
{% macro bigquery__hindsight_cast_to_write(value, type) %}
    {% set word = hindsight._bigquery_type_word(type) %}
    {% set sizes = modules.re.findall('\\d+', type) if type[word | length:][:1] == '(' else [] %}
    {% set cast = hindsight.default__hindsight_cast_to_write(value, modules.re.sub('\\([\\d, ]+\\)', '', type)) %}
    {% if not sizes %}
        {{ return(cast) }}
    {% elif word in ['string', 'bytes'] %}
        {{ return('left(' ~ cast ~ ', ' ~ sizes[0] ~ ')') }}
    {% endif %}
    {{ return('round(' ~ cast ~ ', ' ~ (sizes[1] if sizes | length > 1 else 0) ~ ')') }}
{% endmacro %}

{% macro bigquery__hindsight_merge_conditions() %}
    {% if (config.get('incremental_strategy') or 'merge') != 'merge' %}
        {{ return(none) }}
    {% elif not (config.get('require_partition_filter') and config.get('partition_by')) %}
        {{ return([]) }}
    {% endif %}
    {% set field = 'DBT_INTERNAL_DEST.' ~ hindsight._quote(config.get('partition_by').field) %}
    {{ return([field ~ ' is null or ' ~ field ~ ' is not null']) }}
{% endmacro %}

{% macro bigquery__hindsight_create_commented_table(table, query, comment) %}
    {{ return('create table ' ~ table ~ ' options (description = ' ~ comment ~ ') as ' ~ query) }}
{% endmacro %}


{# ---- Monitors ---- #}

{% macro bigquery__hindsight_epoch_seconds(expression) -%}
    unix_seconds(cast({{ expression }} as timestamp))
{%- endmacro %}

{% macro bigquery__hindsight_numbers_between(first, last) %}
    {{ return({'rows': 'unnest(generate_array(' ~ first ~ ', ' ~ last ~ ')) as number', 'value': 'number'}) }}
{% endmacro %}


{# ---- Importing ---- #}

{% macro bigquery__hindsight_create_scratch_table(table, definitions) -%}
    create table {{ table }} ({{ definitions | join(', ') }})
    options (expiration_timestamp = timestamp_add(current_timestamp(), interval 1 day))
{%- endmacro %}
