{#
    Apache Spark with Delta Lake or Iceberg tables, and Databricks, whose adapter inherits these macros.
    warehouse/interface/ explains each. Where they can, they send what Unity Catalog, a Hive metastore and plain Spark
    all take. Each statement commits by itself, and only Jinja can catch its error.
#}


{#
    The length of a name is that of a Hive metastore. Spark gives up on a query after 100 rounds of analysis, and each
    CTE takes about four, but a lateral subquery has its own 100. Each adapter logs a statement, and then its error.
    After an error's first line come the query's plan or text, and a Java trace.
#}
{% macro spark__hindsight_traits() %}
    {% set quoting_errors = [
        'UNRESOLVED_', 'AMBIGUOUS_', 'MISSING_', '\\w{1,30}_NOT_FOUND', 'PARSE_SYNTAX', 'DATATYPE_MISMATCH', 'CAST_',
        'INCOMPATIBLE_', 'INSUFFICIENT_', 'DIVIDE_BY_ZERO',
    ] %}
    {% set first_line = '(?:Error running query: |(?:^|\\n) {0,20}\\[[A-Z][A-Z_.]{5,160}\\] )[^\\n]*' %}
    {{ return({
        'has_transactions': false,
        'view_configs': ['grants', 'tblproperties'],
        'unquoted_names': 'lower',
        'max_name_bytes': 128,
        'tables_ignore_case': true,
        'null_type': 'void',
        'has_positional_structs': true,
        'zoned_timestamp': 'timestamp',
        'day_first_date': "to_date(#, 'd/M/yyyy')",
        'hidden_columns': ['_metadata'],
        'many_ctes': '<last> as (select ctes.* from (select 1), lateral (with <ctes>\nselect * from <last>) as ctes)',
        'logged_error': '(?:Exception while trying to execute query\\n.*\\n: '
            ~ "|(?=\\w+ Error|\\[[A-Z_]|\\('|An error occurred))(.+)",
        'error_envelope': [
            ('org\\.apache\\.hive\\.[\\w.]{1,99}: ', ''),
            ('(?:\\[[\\w.]{1,200}\\] )?\\b(?:org|io|com)\\.[\\w.$]{1,200}Exception: \\s{0,9}(?=\\[[A-Z])', ''),
            ('(?s)(' ~ first_line ~ ').*?(?=\\n *compiled [Cc]ode|$)', '\\1'),
            ('Error running query: (?:\\[_LEGACY\\w{1,30}\\] )?', ''),
        ],
        'bare_value': '(\\[(?!' ~ quoting_errors | join('|') ~ ')[A-Z][A-Z_.]{5,160}\\] ).*',
        'error_kinds': [
            ('permission', 'insufficient_permissions|permission_denied'),
            ('column', '\\[(unresolved_column|field_not_found)'),
            ('relation', '\\[(table_or_view|schema)_not_found'),
            ('cast', '\\[(cast_invalid_input|cast_overflow|numeric_value_out_of_range|cannot_parse_timestamp)'),
            ('syntax', '\\[parse_syntax_error'),
        ],
        'harmless_phrases': [
            '(?<=  )\\[[A-Z_]{1,80}(?:\\.[A-Z_]{1,80})?\\] |SQLSTATE: \\w{5}',
            '\\(line \\d{1,9}, pos \\d{1,9}\\)|pos \\d{1,9}\\b',
            '(?:with name|table(?: or view)?) `[a-z_]\\w{0,200}`(?:\\.`[a-z_]\\w{0,200}`){0,2}',
            '(?<=following\\? )\\[(?:`[a-z_]\\w{0,200}`(?:\\.|, )?){1,40}\\]',
        ],
    }) }}
{% endmacro %}


{# ---- Recording ---- #}

{# On dbt 2.0 nothing could catch a refusal, and so one would fail the run. #}
{% macro spark__hindsight_is_supported() %}
    {{ return(adapter.type() in ['spark', 'databricks'] and hindsight._is_dbt_1()) }}
{% endmacro %}

{% macro spark__hindsight_why_catalog_is_unfit(table) %}
    {% if adapter.type() == 'databricks' or load_cached_relation(table) or hindsight._spark_table_format() %}
        {{ return(none) }}
    {% endif %}
    {{ return(
        'this Spark shows neither Delta Lake nor Iceberg, and history needs one. If it has one, name it in'
        ~ ' dbt_project.yml: models: {hindsight: {+file_format: delta}}'
    ) }}
{% endmacro %}

{# That of the package's new tables, or none. Plain Parquet has no update or delete, and no safe writes at once. #}
{% macro _spark_table_format() %}
    {% set staging = hindsight._staging_node() %}
    {% set configured = staging.config.get('file_format') if staging else none %}
    {% if configured in ['delta', 'iceberg'] or adapter.type() == 'databricks' %}
        {{ return('iceberg' if configured == 'iceberg' else 'delta') }}
    {% endif %}
    {% for setting in ['spark.sql.sources.default', 'spark.sql.extensions'] %}
        {% set rows = hindsight._catch_failure(hindsight._query, ['set ' ~ setting]).result or [] %}
        {% for format in modules.re.findall('delta|iceberg', rows | map(attribute='value') | join) %}
            {{ return(format) }}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# A bare timestamp follows the session's zone. #}
{% macro spark__hindsight_column_types() %}
    {% set own_types = {'text': 'string', 'float': 'double', 'timestamp': 'timestamp_ntz'} %}
    {{ return(dict(hindsight.default__hindsight_column_types(), **own_types)) }}
{% endmacro %}

{#
    Spark replaces ${env:NAME} with the server's variable, even inside a literal. And at each backslash it reads the
    rest of the literal again, so a long text is written as many short literals, which it joins.
#}
{% macro spark__hindsight_text_literal(text) %}
    {% set escaped = hindsight._backslash_literal(text)[1:-1] | replace('${', '$\\{') %}
    {{ return("'" ~ modules.re.findall('(?:[^\\\\]|\\\\.){1,500}', escaped) | join("' '") ~ "'") }}
{% endmacro %}

{% macro spark__hindsight_json_rows(json) %}
    {{ return({
        'rows': 'lateral explode(from_json(' ~ json ~ ", 'array<array<string>>')) as items (item)",
        'value': 'item[#]',
    }) }}
{% endmacro %}

{% macro spark__hindsight_inspect_table(table, is_listed=false) %}
    {% set answer = hindsight._catch_failure(hindsight._spark_describe, [table]) %}
    {% set columns = answer.result.columns | map(attribute='name') | map('lower') | list if answer.result else [] %}
    {% do hindsight._state('table columns').update({table | string: columns}) %}
    {% if columns or is_listed %}
        {{ return({'columns': columns, 'has_schema': true, 'denied': [], 'failure': answer.failure or none}) }}
    {% endif %}

    {# The error's words may be unknown, so the listings tell a missing table from a refusal. #}
    {% set schema = hindsight._catch_failure(hindsight._warehouse('has_schema'), [table]) %}
    {% set show = 'show tables in ' ~ table.without_identifier() ~ " like '" ~ table.identifier ~ "'" %}
    {% set listing = hindsight._catch_failure(hindsight._query, [show]) if schema.result else schema %}
    {% if listing.result %}
        {# Another job may have made it just now. #}
        {{ return(hindsight.spark__hindsight_inspect_table(table, is_listed=true)) }}
    {% endif %}
    {% set failure = listing.failure or none %}
    {{ return({'columns': [], 'has_schema': schema.result or false, 'denied': [], 'failure': failure}) }}
{% endmacro %}

{# The relation's `columns`, each with a `name` and `type`, its `partitions`, and its other `facts` by label. #}
{% macro _spark_describe(relation, detail='') %}
    {% set described = {'columns': [], 'partitions': [], 'facts': {}} %}
    {% set section = namespace(heading=none) %}
    {% for row in hindsight._query('describe table ' ~ detail ~ ' ' ~ relation.render()) %}
        {% if not row.col_name or (row.col_name.startswith('# ') and not row.data_type) %}
            {% set section.heading = row.col_name or '' %}
        {% elif section.heading is none %}
            {% do described.columns.append({'name': row.col_name, 'type': row.data_type}) %}
        {% elif section.heading == '# Partitioning' %}
            {% do described.partitions.append(row.data_type) %}
        {% elif section.heading == '# Partition Information' and row.col_name != '# col_name' %}
            {% do described.partitions.append(hindsight._quote(row.col_name.strip('`'))) %}
        {% elif section.heading.startswith('# Detailed') %}
            {% do described.facts.update({row.col_name: row.data_type}) %}
        {% endif %}
    {% endfor %}
    {{ return(described) }}
{% endmacro %}

{#
    A statement that has lost a race has written nothing, and is sent again. Each round has a winner, so this is enough
    for 30 rivals. After any other error an insert may have gone through, and to repeat it would double its rows.
#}
{% macro spark__hindsight_try_execute(statement) %}
    {% set lost_race = 'DELTA_(?:CONCURRENT|METADATA_CHANGED|PROTOCOL_CHANGED)|Concurrent(?:Append|Delete|Write)'
        ~ '|(?:MetadataChanged|ProtocolChanged|CommitFailed|AlreadyExists)Exception|(?:VIEW|SCHEMA)_ALREADY_EXISTS'
        ~ '|Found (?:new )?conflicting|Missing required files|been concurrently modified|CANNOT_FIND_DATA'
        ~ '|NON_EMPTY_LOCATION' %}
    {% for attempt in range(31) %}
        {% set failure = hindsight._catch_failure(hindsight._spark_send, [statement]).failure %}
        {% if not failure or loop.last or not modules.re.search(lost_race, failure.error or '') %}
            {{ return(failure or none) }}
        {% endif %}
        {% do hindsight._state('table columns').clear() %}
    {% endfor %}
{% endmacro %}

{% macro _spark_send(statement) %}
    {% if statement is mapping and statement.write %}
        {% set known = hindsight._state('table columns').get(statement.table | string) %}
        {% set columns = known or hindsight._spark_describe(statement.table).columns | map(attribute='name') | list %}
        {% do hindsight._execute(statement.write(columns, statement)) %}
    {% else %}
        {% do hindsight._execute(statement.sql if statement is mapping else statement) %}
    {% endif %}
{% endmacro %}

{# This and the next two need the table's columns as they are when the statement is sent. So `write` makes the SQL. #}
{% macro spark__hindsight_insert_into(table, columns, query) %}
    {{ return({'write': hindsight._spark_full_insert, 'table': table, 'columns': columns | list, 'query': query}) }}
{% endmacro %}

{% macro spark__hindsight_update_rows(table, values, condition) %}
    {{ return({'write': hindsight._spark_change, 'table': table, 'new_values': values, 'condition': condition}) }}
{% endmacro %}

{% macro spark__hindsight_delete_rows(table, condition) %}
    {{ return({'write': hindsight._spark_change, 'table': table, 'condition': condition}) }}
{% endmacro %}

{# Iceberg refuses an insert that leaves a column out. #}
{% macro _spark_full_insert(table_columns, insert) %}
    {% set others = table_columns | reject('in', insert.columns) | list %}
    {% set query = 'select *' ~ ', null' * others | length ~ ' from (' ~ insert.query ~ '\n)' %}
    {{ return(hindsight.default__hindsight_insert_into(insert.table, insert.columns + others, query)) }}
{% endmacro %}

{# Delta Lake takes a subquery only in the source of a merge. #}
{% macro _spark_change(table_columns, change) %}
    {% set has_subquery = modules.re.search('\\(\\s*select\\b', change.condition) %}
    {% if change.new_values and not has_subquery %}
        {{ return(hindsight.default__hindsight_update_rows(change.table, change.new_values, change.condition)) }}
    {% elif not has_subquery %}
        {{ return(hindsight.default__hindsight_delete_rows(change.table, change.condition)) }}
    {% endif %}

    {% set row = 'struct(' ~ table_columns | join(', ') ~ ')' %}
    merge into {{ change.table }}
    using (select distinct {{ row }} as chosen_row from {{ change.table }} where {{ change.condition }}) as chosen
    on {{ row }} = chosen_row
    when matched then
    {{ 'update set ' ~ change.new_values.items() | map('join', ' = ') | join(', ') if change.new_values else 'delete' }}
{% endmacro %}

{% macro spark__hindsight_create_lasting_table(table, definitions) %}
    {% set create = hindsight.default__hindsight_create_lasting_table(table, definitions)[0] %}
    {{ return([create ~ ' using ' ~ hindsight._spark_table_format()]) }}
{% endmacro %}

{% macro spark__hindsight_create_scratch_table(table, definitions) %}
    {% set create = hindsight.default__hindsight_create_scratch_table(table, definitions) %}
    {{ return(dict(create, sql=create.sql ~ ' using ' ~ hindsight._spark_table_format())) }}
{% endmacro %}

{# There is no "if not exists". If another job was first, this fails, and the caller finds the columns there. #}
{% macro spark__hindsight_add_columns(table, definitions) %}
    {{ return(['alter table ' ~ table ~ ' add columns (' ~ definitions | join(', ') ~ ')']) }}
{% endmacro %}

{% macro spark__hindsight_insert_time(table, invocation) %}
    {{ return(hindsight._days_ago(0)) }}
{% endmacro %}


{# ---- The marts ---- #}

{# dbt-spark's own go through the session's zone, fail on a part that is not there, and ignore an order. #}
{% macro spark__hindsight_functions() %}
    {{ return({
        'dateadd': hindsight._spark_dateadd,
        'datediff': hindsight._spark_datediff,
        'listagg': hindsight._spark_listagg,
        'split_part': dbt.default__split_part,
    }) }}
{% endmacro %}

{% macro _spark_dateadd(part, count, time) -%}
    (cast({{ time }} as timestamp_ntz) + ({{ count }}) * interval 1 {{ part }})
{%- endmacro %}

{% macro _spark_datediff(first, second, part) -%}
    {%- set seconds = hindsight._warehouse('epoch_seconds') -%}
    {%- set scale = {'day': ' / 86400', 'second': '', 'millisecond': ' * 1000'}[part] -%}
    cast(floor({{ seconds(second) ~ scale }}) - floor({{ seconds(first) ~ scale }}) as bigint)
{%- endmacro %}

{% macro _spark_listagg(text, separator, order='order by 1') -%}
    {%- set pair = "named_struct('place', " ~ order | replace('order by ', '') ~ ", 'text', " ~ text ~ ')' -%}
    if(count({{ text }}) > 0, array_join(sort_array(collect_list({{ pair }})).text, {{ separator }}), null)
{%- endmacro %}

{% macro spark__hindsight_days_ago(days) -%}
    (timestamp_ntz '1970-01-01' + (unix_micros(current_timestamp()) / 1e6 - {{ days }} * 86400) * interval 1 second)
{%- endmacro %}

{% macro spark__hindsight_split_to_rows(expression) %}
    {{ return({'rows': 'lateral explode(split(' ~ expression ~ ", ',')) as parts (part)", 'value': 'parts.part'}) }}
{% endmacro %}

{% macro spark__hindsight_list_views(view) %}
    {% set answer = hindsight._catch_failure(hindsight._spark_describe, [view, 'extended']) %}
    {% set text = answer.result.facts.get('View Text') if answer.result else '' %}
    {{ return([] if text is none else [{'name': view.identifier, 'text': text, 'failure': answer.failure}]) }}
{% endmacro %}

{# No refusal may fail the build. A table goes only after a trial, since some Iceberg catalogs have no views. #}
{% macro spark__hindsight_replace_view(view, query, existing) %}
    {# The adapter's DDL refuses project-wide configs that are meant for tables, such as table_format. #}
    {% set usual = hindsight._attempt(get_create_view_as_sql, [view, query]) %}
    {% set create = usual.result if usual else 'create or replace view ' ~ view ~ ' as ' ~ query %}

    {% set trial = hindsight._scratch_table(view, 'trial') %}
    {% set make_room = ['create view ' ~ trial ~ ' as ' ~ query, 'drop view ' ~ trial, 'drop table ' ~ view] %}
    {% set is_table = existing and not existing.is_view %}
    {% set failure = hindsight._try_commit((make_room if is_table else []) + [create]) %}
    {% if not failure %}
        {{ return(none) }}
    {% endif %}

    {% for kind, pattern in [
        ('catalog', 'not supported by catalog|does not support views'),
        ('rights', 'INSUFFICIENT_PERMISSIONS|PERMISSION_DENIED'),
        ('upstream', 'TABLE_OR_VIEW_NOT_FOUND|UNRESOLVED_COLUMN'),
        ('unknown', ''),
    ] if modules.re.search(pattern, failure.error or '') %}
        {{ return({'kind': kind, 'reason': failure.reason.rstrip('.')}) }}
    {% endfor %}
{% endmacro %}

{% macro spark__hindsight_grant_view(view, grants, existing) %}
    {% do hindsight._set_waiting(true) %}
    {% set failure = hindsight._catch_failure(apply_grants, [view, grants, existing is not none]).failure %}
    {% do hindsight._set_waiting(false) %}
    {{ return(failure.reason.rstrip('.') if failure else none) }}
{% endmacro %}

{# Both comments were part of the view's DDL. #}
{% macro spark__hindsight_finish_view(view) %}
{% endmacro %}


{# ---- Triage ---- #}

{% macro spark__hindsight_any_as_text(expression) -%}
    cast({{ expression }} as string)
{%- endmacro %}

{% macro spark__hindsight_row_as_json(alias, table) -%}
    to_json(struct({{ alias }}.*), map('ignoreNullFields', 'false'))
{%- endmacro %}

{# Only trying tells, and one right covers all writing. Whether a table can be made shows when it is made. #}
{% macro spark__hindsight_may(right, table) %}
    {% set trial = hindsight._harmless_statements('select' if right == 'select' else 'delete', table) %}
    {{ return(right == 'create' or not hindsight._try_commit(trial)) }}
{% endmacro %}


{# ---- Names and listings ---- #}

{% macro spark__hindsight_quote(name) %}
    {{ return('`' ~ name | replace('`', '``') ~ '`') }}
{% endmacro %}

{% macro spark__hindsight_list_schemas(relation) %}
    {% set in_catalog = ' in ' ~ hindsight._quote(relation.database) if relation.database else '' %}
    {{ return(hindsight._execute('show schemas' ~ in_catalog, fetch=true).rows | map('first') | list) }}
{% endmacro %}

{% macro spark__hindsight_has_schema(table) %}
    {{ return(table.schema | lower in hindsight._warehouse('list_schemas')(table) | map('lower')) }}
{% endmacro %}

{# A comment costs a statement, and only those of backups are ever read. #}
{% macro spark__hindsight_list_tables(database, schema) %}
    {% set place = api.Relation.create(database=database, schema=schema | lower).quote(schema=true) %}
    {% if not hindsight._warehouse('has_schema')(place) %}
        {{ return([]) }}
    {% endif %}

    {# dbt-spark snapshots only into a table whose format it has cached. #}
    {% set format = hindsight._spark_table_format() if adapter.type() == 'spark' else none %}
    {% set rows = [] %}
    {% for name, kind in hindsight._spark_kinds_by_name(place).items() %}
        {% set table = place.incorporate(path={'identifier': name}) %}
        {% set facts = hindsight._spark_describe(table, 'extended').facts if '__dbt_tmp_backup_' in name else {} %}
        {% do rows.append({
            'table_catalog': database,
            'table_schema': place.schema,
            'table_name': name,
            'table_type': 'BASE TABLE' if kind == 'table' else kind | upper | replace('_', ' '),
            'table_comment': facts.get('Comment'),
            'format_fields': {'is_' ~ format: true} if format else none,
        }) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}

{#
    Unity Catalog shows the views only of the session's own catalog, so there the adapter's query of the
    information schema is used. Some Iceberg catalogs have no views, and refuse to show them.
#}
{% macro _spark_kinds_by_name(schema) %}
    {% set kinds = {} %}
    {% if adapter.type() == 'databricks' and not schema.is_hive_metastore() %}
        {% do hindsight._set_waiting(true) %}
        {% for row in dbt.get_uc_tables(schema) %}
            {% do kinds.update({row['table_name']: row['table_type']}) %}
        {% endfor %}
        {% do hindsight._set_waiting(false) %}
        {{ return(kinds) }}
    {% endif %}

    {% for row in hindsight._query('show tables in ' ~ schema) if not row.istemporary %}
        {% do kinds.update({row.tablename: 'table'}) %}
    {% endfor %}
    {% set views = hindsight._catch_failure(hindsight._query, ['show views in ' ~ schema]).result or [] %}
    {% for row in views if not row.istemporary %}
        {% do kinds.update({row.viewname: 'view'}) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}


{# ---- Cloning ---- #}

{#
    Only trying tells whether a Delta table has a shallow clone. Unity Catalog refuses one of a clone, and a managed
    one of an external table. A full copy keeps the partitions, by which insert_overwrite decides what to replace.
#}
{% macro spark__hindsight_copy_table(from, to, existing) %}
    {% set source = hindsight._spark_describe(from, 'extended') %}
    {% set format = source.facts.get('Provider', 'delta') | lower %}
    {% set first = hindsight._scratch_table(to, 'trial') if existing else to %}
    {% set drop_existing = hindsight._drop_statement(to, existing) | replace('streaming ', '') if existing else none %}

    {% set shallow = ' shallow clone ' ~ from %}
    {% if format == 'delta' and not hindsight._try_commit(['create table ' ~ first ~ shallow]) %}
        {{ return(['drop table ' ~ first, drop_existing, 'create table ' ~ to ~ shallow] if existing else []) }}
    {% endif %}

    {# Unity Catalog manages no other formats. #}
    {% set format = 'delta' if adapter.type() == 'databricks' and format != 'iceberg' else format %}
    {% set layout = ' partitioned by (' ~ source.partitions | join(', ') ~ ')' if source.partitions else '' %}
    {% set create = 'create table ' ~ first ~ ' using ' ~ format ~ layout ~ ' as select * from ' ~ from %}
    {% if not existing %}
        {{ return([create]) }}
    {% endif %}

    {# Some catalogs cannot rename, which must show before the old table goes. #}
    {% set copy = hindsight._scratch_table(to, 'copy') %}
    {{ return([
        {'sql': create, 'undo': 'drop table if exists ' ~ first},
        {'sql': 'alter table ' ~ first ~ ' rename to ' ~ copy, 'undo': 'drop table if exists ' ~ copy},
        drop_existing,
        'alter table ' ~ copy ~ ' rename to ' ~ to,
    ]) }}
{% endmacro %}


{# ---- The type guard ---- #}

{% macro spark__hindsight_list_columns(relations) %}
    {% set columns = [] %}
    {% for relation in relations %}
        {% set side = loop.index %}
        {% for column in hindsight._spark_describe(relation).columns %}
            {% do columns.append(dict(column, side=side, type=hindsight._spark_whole_type(column, relation))) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro spark__hindsight_describe_query(query) %}
    {% set columns = [] %}
    {% for row in hindsight._query('describe query select * from ' ~ query) %}
        {% set column = {'name': row.col_name, 'type': row.data_type} %}
        {% do columns.append(dict(column, type=hindsight._spark_whole_type(column, query))) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# "describe" cuts a struct short after 25 fields, and shows their names bare, even where they hold spaces. #}
{% macro _spark_whole_type(column, rows) %}
    {% set sql = 'select typeof(first(' ~ hindsight._quote(column.name) ~ ')) as type from ' ~ rows ~ ' where false' %}
    {% set type = hindsight._query(sql)[0].type if ' more field' in column.type else column.type %}
    {{ return(modules.re.sub('([<,])([^<>,:]+):', '\\1`\\2` ', type)) }}
{% endmacro %}

{% macro spark__hindsight_parse_scalar_type(word, sizes) %}
    {% set common_words = {
        'int': 'integer',
        'float': 'real',
        'string': 'text',
        'char': 'character',
        'timestamp': 'timestamp with time zone',
        'void': 'null',
    } %}
    {% set common_word = common_words.get(word, word) %}
    {{ return(hindsight.default__hindsight_parse_scalar_type(common_word, sizes) or {'family': common_word}) }}
{% endmacro %}

{# Even try_cast refuses types that have no cast, and it never cuts text. #}
{% macro spark__hindsight_scalar_misfit(value, incoming, stored) %}
    {% set families = [incoming.family, stored.family] %}
    {% set are_numbers = not families | reject('in', ['exact', 'float', 'boolean']) | list %}
    {% set goes_with_text = 'text' in families and not families | select('in', ['array', 'struct', 'map']) | list %}
    {% if families == ['text', 'text'] %}
        {{ return(hindsight.default__hindsight_scalar_misfit(value, incoming, stored)) }}
    {% elif not (are_numbers or goes_with_text or hindsight._are_alike(incoming, stored)) %}
        {{ return(value ~ ' is not null') }}
    {% endif %}
    {% set written = 'try_cast(' ~ value ~ ' as ' ~ stored.name ~ ')' %}
    {% set is_too_long = ' or length(' ~ written ~ ') > ' ~ stored.length if stored.length else '' %}
    {{ return('try_cast(' ~ written ~ ' as ' ~ incoming.name ~ ') is distinct from ' ~ value ~ is_too_long) }}
{% endmacro %}

{% macro spark__hindsight_array_misfit(value, stored, element, condition) %}
    {{ return('exists(' ~ value ~ ', ' ~ element ~ ' -> ' ~ condition ~ ')') }}
{% endmacro %}

{% macro spark__hindsight_cast_to_write(value, type) %}
    {% set lengths = modules.re.findall('^(?:var)?char\\((\\d+)\\)', type) %}
    {% set cast = hindsight.default__hindsight_cast_to_write(value, 'string' if lengths else type) %}
    {{ return('left(' ~ cast ~ ', ' ~ lengths[0] ~ ')' if lengths else cast) }}
{% endmacro %}

{# With other aliases, the model's predicates would not run in the guard's query. #}
{% macro spark__hindsight_merge_conditions() %}
    {% set strategy = config.get('incremental_strategy') or ('merge' if adapter.type() == 'databricks' else 'append') %}
    {{ return([] if strategy == 'merge' and not (config.get('target_alias') or config.get('source_alias')) else none) }}
{% endmacro %}

{# dbt stages the rows in a view, which can have types that a table cannot. #}
{% macro spark__hindsight_carry_across_rollback(rows, columns, cap) %}
    {% set values = [] %}
    {% for column in columns %}
        {% set name = hindsight._quote(column.name) %}
        {% set is_storable = not modules.re.search('(?<![`\\w])(?:void|interval)(?![`\\w])', column.type) %}
        {% do values.append(name if is_storable else 'cast(' ~ name ~ ' as string) as ' ~ name) %}
    {% endfor %}
    {{ return({'query': 'select ' ~ values | join(', ') ~ ' from ' ~ rows, 'is_capped': false, 'afterwards': []}) }}
{% endmacro %}

{# Delta Lake takes a space in a column's name only if it maps the names. #}
{% macro spark__hindsight_create_commented_table(table, query, comment) -%}
    create table {{ table }} using {{ hindsight._spark_table_format() or 'parquet' }} comment {{ comment }}
    tblproperties ('delta.columnMapping.mode' = 'name')
    as {{ query }}
{%- endmacro %}

{# A Python model stages a table, and a snapshot a lasting view. #}
{% macro spark__hindsight_drop_staging(relation) %}
    {% set kind = 'table' if model.language == 'python' else 'view' %}
    {% do hindsight._warehouse('try_execute')('drop ' ~ kind ~ ' if exists ' ~ relation.render()) %}
{% endmacro %}


{# ---- Monitors ---- #}

{# Spark's own functions would read a date, or a time without a zone, in the session's. #}
{% macro spark__hindsight_epoch_seconds(expression) -%}
    if(
        typeof({{ expression }}) = 'timestamp',
        unix_micros(cast({{ expression }} as timestamp)) / 1e6,
        cast(cast({{ expression }} as timestamp_ntz) - timestamp_ntz '1970-01-01' as decimal(20, 6))
    )
{%- endmacro %}

{% macro spark__hindsight_numbers_between(first, last) %}
    {% set numbers = 'if(' ~ first ~ ' <= ' ~ last ~ ', sequence(' ~ first ~ ', ' ~ last ~ '), null)' %}
    {{ return({'rows': 'lateral explode(' ~ numbers ~ ') as numbers (number)', 'value': 'numbers.number'}) }}
{% endmacro %}
