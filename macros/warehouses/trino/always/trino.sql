{#
    Trino, with Iceberg tables. warehouse/interface/ explains each macro. Each statement commits by itself, and Trino
    has no scripts in which to catch an error. So writes go through try_execute, which catches it in Jinja.
#}


{# The length of a name is that of a Hive metastore. #}
{% macro trino__hindsight_traits() %}
    {{ return({
        'has_transactions': false,
        'view_configs': ['grants', 'view_security'],
        'unquoted_names': 'lower',
        'max_name_bytes': 128,
        'tables_ignore_case': true,
        'has_positional_structs': true,
        'day_first_date': "cast(date_parse(#, '%d/%m/%Y') as date)",
        'error_kinds': [
            ('column', 'name=column_not_found'),
            ('relation', 'name=(table|schema|catalog)_not_found'),
            ('cast', 'name=(invalid_cast_argument|numeric_value_out_of_range|invalid_literal)'),
            ('syntax', 'name=syntax_error'),
        ],
        'error_envelope': [
            ('Trino\\w{0,20}Error\\(type=\\w{1,30}, name=(\\w{1,80}), message="', '[\\1] '),
            ('", query_id=\\d{8}_\\w{1,30}\\)', ''),
        ],
        'harmless_phrases': hindsight._trino_harmless_phrases(),
    }) }}
{% endmacro %}


{# ---- Recording ---- #}

{% macro trino__hindsight_is_supported() %}
    {{ return(adapter.type() == 'trino') }}
{% endmacro %}

{# Other connectors lack deletes, views or microseconds. A history table in dbt's cache shows that this one does not. #}
{% macro trino__hindsight_why_catalog_is_unfit(table) %}
    {% if load_cached_relation(table) or 'partitioning' in hindsight._trino_table_properties(table.database) %}
        {{ return(none) }}
    {% endif %}
    {{ return(
        'the catalog ' ~ table.database ~ ' has no Iceberg tables, which history needs. Name one that has, in'
        ~ ' dbt_project.yml: models: {hindsight: {+database: my_iceberg_catalog}}'
    ) }}
{% endmacro %}

{# They tell what a connector can do, whatever a vendor calls it. Where they are hidden, Iceberg is assumed. #}
{% macro _trino_table_properties(catalog) %}
    {% set known = hindsight._state('table properties') %}
    {% if catalog not in known %}
        {% set sql %}
            select property_name from system.metadata.table_properties
            where {{ hindsight._trino_name_is('catalog_name', catalog) }}
        {% endset %}
        {% set rows = hindsight._trino_query_if_allowed(sql) %}
        {% set names = ['partitioning'] if rows is none else rows | map(attribute='property_name') | list %}
        {% do known.update({catalog: names}) %}
    {% endif %}
    {{ return(known[catalog]) }}
{% endmacro %}

{# A bare timestamp has milliseconds here. #}
{% macro trino__hindsight_column_types() %}
    {% set own_types = {'text': 'varchar', 'float': 'double', 'timestamp': 'timestamp(6)'} %}
    {{ return(dict(hindsight.default__hindsight_column_types(), **own_types)) }}
{% endmacro %}

{#
    dbt-trino cuts SQL into statements with a parser that takes \' for an escape, and skips a statement in which each
    line has two hyphens. So those are written as code points.
#}
{% macro trino__hindsight_text_literal(text) %}
    {% set literal = hindsight.default__hindsight_text_literal(text) %}
    {% if '--' not in literal and "\\'" not in literal %}
        {{ return(literal) }}
    {% endif %}
    {{ return('U&' ~ literal | replace('\\', '\\005C') | replace('--', '\\002D\\002D')) }}
{% endmacro %}

{% macro trino__hindsight_json_rows(json) %}
    {{ return({
        'rows': 'unnest(cast(json_parse(' ~ json ~ ') as array(array(varchar)))) as items (item)',
        'value': 'item[# + 1]',
    }) }}
{% endmacro %}

{% macro trino__hindsight_inspect_table(table) %}
    {% set rows = hindsight._query('select column_name from ' ~ hindsight._trino_columns_of(table)) %}
    {% set columns = rows | map(attribute='column_name') | list %}
    {{ return({
        'columns': columns,
        'has_schema': columns | length > 0 or hindsight._warehouse('has_schema')(table),
        'denied': [] if columns or hindsight._may('create', table) else ['create'],
    }) }}
{% endmacro %}

{% macro _trino_columns_of(table) -%}
    {{ hindsight._quote(table.database) }}.information_schema.columns
    where {{ hindsight._trino_name_is('table_schema', table.schema) }}
        and {{ hindsight._trino_name_is('table_name', table.identifier) }}
{%- endmacro %}

{# Trino keeps all names in lower case. Only a bare column spares it a listing of the whole catalog. #}
{% macro _trino_name_is(column, name) -%}
    {{ column }} = {{ hindsight._text_literal(name | lower) }}
{%- endmacro %}

{% macro trino__hindsight_insert_into(table, columns, query) %}
    {{ return({'sql': hindsight.default__hindsight_insert_into(table, columns, query), 'inserts_into': table}) }}
{% endmacro %}

{# A statement that has lost a race with another writer is sent again. #}
{% macro trino__hindsight_try_execute(statement) %}
    {% set step = {'sql': statement} if statement is string else statement %}
    {% for attempt in range(1, 100) %}
        {% set failure = hindsight._trino_send(hindsight._execute, step.sql).failure %}
        {% set outcome = hindsight._trino_outcome(failure, step.inserts_into) if failure else 'committed' %}
        {% if outcome == 'committed' %}
            {{ return(none) }}
        {% elif outcome == 'unknown' or attempt >= hindsight._trino_max_attempts(failure.code) %}
            {{ return(failure) }}
        {% endif %}
    {% endfor %}
{% endmacro %}

{# The rows, or none if Trino refuses the query. Any other fault is no answer, so the query is sent again, uncaught. #}
{% macro _trino_query_if_allowed(sql) %}
    {% set answer = hindsight._trino_send(hindsight._query, sql) %}
    {% if not answer.failure %}
        {{ return(answer.result) }}
    {% endif %}
    {{ return(none if answer.failure.type == 'USER_ERROR' else hindsight._query(sql)) }}
{% endmacro %}

{#
    Like _catch_failure, for the macro `send`. A failure also has what Trino's log shows: the query's `state` and
    `query_id`, and its error's `type` and `code`. A role that may not read that log gets the last two from the error.
#}
{% macro _trino_send(send, sql) %}
    {% set mark = local_md5([invocation_id, thread_id, hindsight._clock()] | join(' ')) %}
    {% set answer = hindsight._catch_failure(send, [sql ~ '\n/* attempt ' ~ mark ~ ' */']) %}
    {% if not answer.failure %}
        {{ return(answer) }}
    {% endif %}

    {% set look_up %}
        select state, query_id, error_type as type, error_code as code from system.runtime.queries
        where strpos(query, 'attempt ' || '{{ mark }}') > 0
    {% endset %}
    {% set error = answer.failure.error or '' %}
    {% for query in hindsight._catch_failure(hindsight._query, [look_up]).result or [] %}
        {{ return({'failure': dict(hindsight._failure(error if query.query_id in error else query.code), **query)}) }}
    {% endfor %}
    {% for type, code in modules.re.findall('^Trino\\w+\\(type=(\\w+), name=(\\w+)', error) %}
        {% do answer.failure.update(type=type, code=code) %}
    {% endfor %}
    {{ return(answer) }}
{% endmacro %}

{#
    Of the writers that commit to an Iceberg table at once, only one wins. Each round has a winner, so 31 attempts are
    enough for 30 rivals. Some catalogs report a lost race as an internal error.
#}
{% macro _trino_max_attempts(code) %}
    {% if code in ['ICEBERG_COMMIT_ERROR', 'TRANSACTION_CONFLICT', 'HIVE_CONCURRENT_MODIFICATION_DETECTED'] %}
        {{ return(31) }}
    {% endif %}
    {{ return(5 if not code or code == 'GENERIC_INTERNAL_ERROR' or code.endswith('ALREADY_EXISTS') else 1) }}
{% endmacro %}

{#
    "committed", "repeatable" or "unknown". An insert can report an error after its commit has gone through, and to
    send it again would double its rows. So it is repeatable only if the table has no snapshot from it.
#}
{% macro _trino_outcome(failure, inserts_into) %}
    {% if failure.state == 'FINISHED' %}
        {{ return('committed') }}
    {% elif not inserts_into %}
        {{ return('repeatable') }}
    {% elif failure.state != 'FAILED' %}
        {{ return('unknown') }}
    {% endif %}

    {% set look_up %}
        select snapshot_id from {{ hindsight._trino_snapshots(inserts_into) }}
        where element_at(summary, 'trino_query_id') = {{ hindsight._text_literal(failure.query_id) }}
    {% endset %}
    {% set answer = hindsight._catch_failure(hindsight._query, [look_up]) %}
    {% if answer.failure %}
        {{ return('unknown') }}
    {% endif %}
    {{ return('committed' if answer.result else 'repeatable') }}
{% endmacro %}

{% macro _trino_snapshots(table) %}
    {{ return(table.incorporate(path={'identifier': table.identifier ~ '$snapshots'}).quote(identifier=true)) }}
{% endmacro %}

{#
    By month: a day's rows are too few for a file of their own, and a writer can have only 100 partitions open, which
    an import would pass. Within a month, each file's first and last time let Trino skip it.
#}
{% macro trino__hindsight_create_lasting_table(table, definitions) %}
    {% set properties = ["partitioning = array['month(executed_at)']"] %}
    {% if 'type' in hindsight._trino_table_properties(table.database) %}
        {# The catalog holds tables of several formats. #}
        {% do properties.append("type = 'ICEBERG'") %}
    {% endif %}
    {% set create = hindsight.default__hindsight_create_lasting_table(table, definitions)[0] %}
    {{ return([create ~ ' with (' ~ properties | join(', ') ~ ')']) }}
{% endmacro %}

{% macro trino__hindsight_insert_time(table, invocation) %}
    {{ return(hindsight._days_ago(0)) }}
{% endmacro %}

{% macro trino__hindsight_may_skip_build(node) %}
    {{ return(node.config.get('on_table_exists') == 'skip') }}
{% endmacro %}


{# ---- The marts ---- #}

{% macro trino__hindsight_md5(expression) -%}
    lower(to_hex(md5(to_utf8({{ expression }}))))
{%- endmacro %}

{% macro trino__hindsight_days_ago(days) -%}
    date_add('day', -{{ days }}, cast(current_timestamp(6) at time zone 'UTC' as timestamp(6)))
{%- endmacro %}

{% macro trino__hindsight_split_to_rows(expression) %}
    {{ return({'rows': 'unnest(split(' ~ expression ~ ", ',')) as parts (part)", 'value': 'parts.part'}) }}
{% endmacro %}

{% macro trino__hindsight_list_views(view) %}
    {% set sql %}
        select table_name as name, view_definition as text
        from {{ hindsight._quote(view.database) }}.information_schema.views
        where {{ hindsight._trino_name_is('table_schema', view.schema) }}
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{# Only trying tells whether an Iceberg catalog has views. So a table goes only after a trial. #}
{% macro trino__hindsight_replace_view(view, query, existing) %}
    {# dbt refuses to commit a model unless one of its statements has begun a transaction. #}
    {% call statement('begin') %}select 1{% endcall %}

    {% set statements = [] %}
    {% if existing and not existing.is_view %}
        {% set trial = hindsight._scratch_table(view, 'trial') %}
        {% do statements.extend(['create view ' ~ trial ~ ' as select 1 as one', 'drop view ' ~ trial]) %}
        {% do statements.append(get_drop_sql(existing) | trim) %}
    {% endif %}
    {% do statements.append(get_create_view_as_sql(view, query) | trim | trim(';')) %}

    {% set failure = hindsight._try_commit(statements) %}
    {% if failure and failure.code == 'NOT_SUPPORTED' %}
        {{ return({'kind': 'catalog', 'reason': 'the catalog ' ~ view.database ~ ' has no views'}) }}
    {% elif failure and failure.code == 'PERMISSION_DENIED' %}
        {{ return({'kind': 'rights', 'reason': 'this role may not make it'}) }}
    {% elif failure and failure.code in ['TABLE_NOT_FOUND', 'COLUMN_NOT_FOUND', 'VIEW_IS_STALE'] %}
        {{ return({'kind': 'upstream', 'reason': 'Trino said ' ~ failure.code}) }}
    {% elif failure %}
        {% do hindsight._fail(failure.reason) %}
    {% endif %}
    {{ return(none) }}
{% endmacro %}

{# Only trying tells whether a catalog has grants. One that has none may also say that the view does not exist. #}
{% macro trino__hindsight_grant_view(view, grants, existing) %}
    {% for privilege, grantees in grants.items() if grantees %}
        {% set failure = hindsight._warehouse('try_execute')(get_grant_sql(view, privilege, grantees) | trim) %}
        {% if failure and failure.code in ['NOT_SUPPORTED', 'TABLE_NOT_FOUND'] %}
            {{ return('the catalog ' ~ view.database ~ ' has no grants on views') }}
        {% endif %}
    {% endfor %}
    {# Grants go by name, and so outlive the old view. #}
    {% do apply_grants(view, grants, should_revoke=existing is not none) %}
    {{ return(none) }}
{% endmacro %}


{# ---- Triage ---- #}

{% macro trino__hindsight_row_as_json(alias, table) %}
    {% set members = [] %}
    {% for column in hindsight._warehouse('list_columns')([table]) %}
        {% set value = hindsight._trino_as_json(alias ~ '.' ~ hindsight._quote(column.name), column.type) %}
        {% set key = hindsight._text_literal(('{' if loop.first else ',') ~ tojson(column.name) ~ ':') %}
        {% do members.append('concat(' ~ key ~ ', coalesce(' ~ value ~ ", 'null'))") %}
    {% endfor %}

    {# An array takes a few hundred values at most. #}
    {% set pieces = [] %}
    {% for batch in members | batch(100) %}
        {% do pieces.append('array_join(array[' ~ batch | join(', ') ~ "], '')") %}
    {% endfor %}
    {{ return(pieces | join(' || ') ~ " || '}'") }}
{% endmacro %}

{# Bytes, ids, times and dates as keys have no cast to JSON. They go through text, also where they are nested. #}
{% macro _trino_as_json(value, type) %}
    {% set without_json = '(?<!")\\b(uuid|ipaddress|time\\(\\d+\\)|timestamp\\(\\d+\\)(?= with))( with time zone)?' %}
    {% if type == 'varbinary' %}
        {{ return(hindsight._trino_as_json('to_hex(' ~ value ~ ')', 'varchar')) }}
    {% elif 'varbinary' in type %}
        {{ return('if(' ~ value ~ ' is not null, \'"[bytes]"\')') }}
    {% endif %}
    {% set with_text = modules.re.sub(without_json, 'varchar', type) %}
    {% set with_text = modules.re.sub('map\\((date|timestamp\\(\\d+\\)),', 'map(varchar,', with_text) %}
    {{ return('json_format(cast(cast(' ~ value ~ ' as ' ~ with_text ~ ') as json))') }}
{% endmacro %}

{# Trino checks the rights to a statement that it only validates. #}
{% macro trino__hindsight_may(right, table) %}
    {% set trial = 'create table ' ~ hindsight._scratch_table(table, 'trial') ~ ' as select 1 as one'
        if right == 'create' else hindsight._harmless_statements(right, table)[0] %}
    {{ return(hindsight._trino_query_if_allowed('explain (type validate) ' ~ trial) is not none) }}
{% endmacro %}

{# The error's code, places, types, and what the parser or planner expected. #}
{% macro _trino_harmless_phrases() %}
    {% set type = '(?:' ~ hindsight._trino_type_words() ~ ')(?:\\(\\d{1,10}(?:, ?\\d{1,2})?\\))?' %}
    {{ return([
        '(?<=  )\\[[A-Z_]{1,80}\\] |line \\d{1,9}:\\d{1,9}:',
        type ~ '(?![\\w@/-])',
        '(?:Cannot apply operator|supported for Iceberg): (?=' ~ type ~ '\\b)',
        '(?<= )[-+*/<>=|%]{1,2}(?= ' ~ type ~ '\\b)',
        "mismatched input '(?:[a-z_]{1,20}|[A-Z_]{1,20}|[(),;.*=<>]{1,2}|<EOF>)'\\. Expecting: [^\\n]*",
        '(?:mismatched column types|Unexpected parameters)[: ]{1,2}[^\\n]*',
    ]) }}
{% endmacro %}

{% macro _trino_type_words() %}
    {{ return(
        'boolean|tinyint|smallint|integer|bigint|real|double|decimal|varchar|char|varbinary|json|uuid|ipaddress|date'
        ~ '|timestamp|time|array|map|row'
    ) }}
{% endmacro %}


{# ---- Names and listings ---- #}

{# A comment costs a read of the table's metadata, and only those of backups are ever needed. #}
{% macro trino__hindsight_list_tables(database, schema) %}
    {% set in_schema = hindsight._trino_name_is('catalog_name', database)
        ~ ' and ' ~ hindsight._trino_name_is('schema_name', schema) %}
    {% set has_backups = (schema | lower).endswith('_private') %}
    {% set sql %}
        select
            table_catalog,
            table_schema,
            table_name,
            if(materialized.name is null, table_type, 'MATERIALIZED VIEW') as table_type,
            comments.comment as table_comment
        from {{ hindsight._quote(database) }}.information_schema.tables
        left join (select name from system.metadata.materialized_views where {{ in_schema }}) as materialized
            on table_name = materialized.name
        left join (
            select table_name as name, comment from system.metadata.table_comments
            where {{ in_schema if has_backups else 'false' }}
        ) as comments on table_name = comments.name
        where {{ hindsight._trino_name_is('table_schema', schema) }}
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{% macro trino__hindsight_has_schema(table) %}
    {% set sql %}
        select schema_name from {{ hindsight._quote(table.database) }}.information_schema.schemata
        where {{ hindsight._trino_name_is('schema_name', table.schema) }}
    {% endset %}
    {{ return(hindsight._query(sql) | length > 0) }}
{% endmacro %}


{# ---- Cloning ---- #}

{#
    The copy gets its name last, so that none is ever half full. A writer can have just 100 partitions open, and an
    incremental table soon has more. So an Iceberg copy is partitioned once it is full, and others are filled in steps.
#}
{% macro trino__hindsight_copy_table(from, to, existing) %}
    {% set copy = hindsight._scratch_table(to, 'copy') %}
    {% set layout = hindsight._trino_layout(from, to) %}
    {% set partitioning = layout.pop('partitioning', none) %}
    {% set properties = ' with (' ~ layout.values() | join(', ') ~ ')' if layout else '' %}
    {% set create = hindsight._warehouse('create_scratch_table')(copy, ['like ' ~ from]) %}
    {% set statements = [dict(create, sql=create.sql ~ properties)] %}
    {% for condition in hindsight._trino_partition_ranges(from, layout) %}
        {% set insert = 'insert into ' ~ copy ~ ' select * from ' ~ from ~ ' where ' ~ condition %}
        {% do statements.append({'sql': insert, 'inserts_into': copy}) %}
    {% endfor %}
    {% if partitioning %}
        {% do statements.append('alter table ' ~ copy ~ ' set properties ' ~ partitioning) %}
    {% endif %}

    {% set take_name = 'alter table ' ~ copy ~ ' rename to ' ~ to %}
    {% if existing and existing.is_table %}
        {% set old = hindsight._scratch_table(to, 'replaced') %}
        {% set set_aside = {
            'sql': 'alter table ' ~ to ~ ' rename to ' ~ old,
            'undo': 'alter table if exists ' ~ old ~ ' rename to ' ~ to,
        } %}
        {{ return(statements + [set_aside, take_name, 'drop table ' ~ old]) }}
    {% endif %}
    {{ return(statements + ([hindsight._drop_statement(to, existing)] if existing else []) + [take_name]) }}
{% endmacro %}

{#
    The properties that shape a table, each as "name = value". "including properties" would also copy the location, and
    write into the source's files. A role that may only select from the source is not shown them.
#}
{% macro _trino_layout(from, to) %}
    {% set shaping = [
        'type', 'format', 'format_version', 'partitioning', 'sorted_by',
        'partitioned_by', 'bucketed_by', 'bucket_count', 'transactional',
    ] %}
    {% set rows = hindsight._trino_query_if_allowed('show create table ' ~ from) %}
    {% set definition = rows[0].values() | first if rows else '' %}
    {% set properties = modules.re.findall('\\nWITH \\(((?:\\n   [^\\n]*)+)\\n\\)$', definition) | join %}

    {% set layout = {} %}
    {% for property, name in modules.re.findall('(?m)^   ((\\w+) = .*?),?$', properties) %}
        {% if name in shaping and name in hindsight._trino_table_properties(to.database) %}
            {% do layout.update({name: property}) %}
        {% endif %}
    {% endfor %}
    {{ return(layout) }}
{% endmacro %}

{# Conditions that split a Hive or Delta Lake table into ranges of partitions. Each reads only its own files. #}
{% macro _trino_partition_ranges(table, layout) %}
    {% set values = [] %}
    {% for name in modules.re.findall("'((?:[^']|'')+)'", layout.get('partitioned_by', '')) %}
        {% do values.append('cast(' ~ hindsight._quote(name | replace("''", "'")) ~ ' as varchar)') %}
    {% endfor %}
    {% if not values %}
        {{ return(['true']) }}
    {% endif %}

    {% set key = 'json_format(cast(array[' ~ values | join(', ') ~ '] as json))' %}
    {% set buckets = layout.get('bucket_count', '1').split() | last | int %}
    {% set sql = 'select distinct ' ~ key ~ ' as partition_key from ' ~ table ~ ' order by 1' %}
    {% set keys = hindsight._query(sql) | map(attribute='partition_key') | list %}

    {# The first and last ranges are open, so that a partition which arrives meanwhile is in one of them. #}
    {% set conditions = ['true'] %}
    {% for batch in keys | batch([100 // buckets, 1] | max) if batch[0] != keys[0] %}
        {% set start = hindsight._text_literal(batch[0]) %}
        {% set previous = conditions.pop() %}
        {% do conditions.append(previous ~ ' and ' ~ key ~ ' < ' ~ start) %}
        {% do conditions.append(key ~ ' >= ' ~ start) %}
    {% endfor %}
    {{ return(conditions) }}
{% endmacro %}


{# ---- The type guard ---- #}

{% macro trino__hindsight_list_columns(relations) %}
    {% set sql %}
        {% for relation in relations %}
        select {{ loop.index }} as side, column_name as name, data_type as type, ordinal_position
        from {{ hindsight._trino_columns_of(relation) }}
        {{ 'union all' if not loop.last }}
        {% endfor %}
        order by side, ordinal_position
    {% endset %}
    {% set columns = hindsight._query(sql) %}
    {% for column in columns if 'row(' in column.type %}
        {% do column.update(type=hindsight._trino_quote_fields(column.type)) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# Trino shows a row's field names bare, even where they hold spaces. #}
{% macro _trino_quote_fields(type) %}
    {% set words = hindsight._trino_type_words() %}
    {{ return(modules.re.sub('(\\(|, )([^,()"]+?) (?=(?:' ~ words ~ ')[(,)])', '\\1"\\2" ', type)) }}
{% endmacro %}

{# The join gives one row of nulls, which have the columns' types. #}
{% macro trino__hindsight_describe_query(query) %}
    {% set no_rows = '(select * from ' ~ query ~ ' limit 0)' %}
    {% set names = hindsight._execute('select * from ' ~ no_rows, fetch=true).column_names %}
    {% set sql %}
        select {% for name in names %}typeof(probe.{{ hindsight._quote(name) }}){{ ', ' if not loop.last }}{% endfor %}
        from (values 1) left join {{ no_rows }} as probe on true
    {% endset %}
    {% set columns = [] %}
    {% for name, type in zip(names, hindsight._execute(sql, fetch=true).rows[0]) %}
        {% do columns.append({'name': name, 'type': hindsight._trino_quote_fields(type)}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro trino__hindsight_parse_scalar_type(word, sizes) %}
    {% set common_words = {'char': 'character', 'varbinary': 'binary', 'unknown': 'null'} %}
    {% set common_word = common_words.get(word, word) %}
    {{ return(hindsight.default__hindsight_parse_scalar_type(common_word, sizes) or {'family': common_word}) }}
{% endmacro %}

{# An insert converts between any types that have a wider one in common. #}
{% macro trino__hindsight_is_assignable(incoming, stored) %}
    {% set families = [incoming.family, stored.family] %}
    {% if families == ['array', 'array'] %}
        {{ return(hindsight._warehouse('is_assignable')(incoming.element, stored.element)) }}
    {% endif %}
    {% set are_rows = not families | reject('in', ['row', 'struct']) | list %}
    {{ return(are_rows or incoming.family == stored.family or hindsight._are_alike(incoming, stored)) }}
{% endmacro %}

{# A cast turns a float into the digits that it prints, and cuts text that is too long. #}
{% macro trino__hindsight_scalar_misfit(value, incoming, stored) %}
    {% if not hindsight._warehouse('is_assignable')(incoming, stored) %}
        {{ return(value ~ ' is not null') }}
    {% elif stored.family == 'text' %}
        {{ return(hindsight.default__hindsight_scalar_misfit(value, incoming, stored)) }}
    {% endif %}
    {% set written = 'try_cast(' ~ value ~ ' as ' ~ stored.name ~ ')' %}
    {{ return('try_cast(' ~ written ~ ' as ' ~ incoming.name ~ ') is distinct from ' ~ value) }}
{% endmacro %}

{% macro trino__hindsight_array_misfit(value, stored, element, condition) %}
    {{ return('any_match(' ~ value ~ ', ' ~ element ~ ' -> ' ~ condition ~ ')') }}
{% endmacro %}

{# Rows with as many fields are assigned whatever their names. Trino refuses others, or dbt changes the column first. #}
{% macro trino__hindsight_struct_misfit(value, stored, conditions) %}
    {% if conditions | length == stored.fields | length %}
        {{ return(hindsight.default__hindsight_struct_misfit(value, stored, conditions)) }}
    {% endif %}
    {{ return(hindsight._shared_fields_misfit(stored, conditions)) }}
{% endmacro %}

{# dbt stages the rows in a view, which can have types that Iceberg lacks, such as JSON and rows without names. #}
{% macro trino__hindsight_carry_across_rollback(rows, columns, cap) %}
    {% set values = [] %}
    {% for column in columns %}
        {% set name = hindsight._quote(column.name) %}
        {% if modules.re.search('(?<!")\\bjson\\b|row\\((?!")', column.type) %}
            {% do values.append(hindsight._trino_as_json(name, column.type) ~ ' as ' ~ name) %}
        {% else %}
            {% set type = hindsight._trino_iceberg_type(column.type) %}
            {% do values.append('cast(' ~ name ~ ' as ' ~ type ~ ') as ' ~ name) %}
        {% endif %}
    {% endfor %}
    {{ return({'query': 'select ' ~ values | join(', ') ~ ' from ' ~ rows, 'is_capped': false, 'afterwards': []}) }}
{% endmacro %}

{# The type that holds every value of this one. For times finer than microseconds, that is text. #}
{% macro _trino_iceberg_type(type) %}
    {% set replacements = [
        ('tinyint|smallint', 'integer'),
        ('time(?:stamp)?\\((?:[7-9]|1\\d)\\)(?: with time zone)?|time\\(\\d\\) with time zone', 'varchar'),
        ('(?:var)?char\\(\\d+\\)|ipaddress|unknown|interval \\w+ to \\w+', 'varchar'),
        ('(time(?:stamp)?)\\(\\d\\)', '\\1(6)'),
    ] %}
    {% set iceberg = namespace(type=type) %}
    {% for pattern, replacement in replacements %}
        {% set iceberg.type = modules.re.sub('(?<!["\\w])(?:' ~ pattern ~ ')(?!["\\w])', replacement, iceberg.type) %}
    {% endfor %}
    {{ return(iceberg.type) }}
{% endmacro %}

{% macro trino__hindsight_create_commented_table(table, query, comment) %}
    {{ return('create table ' ~ table ~ ' comment ' ~ comment ~ ' as ' ~ query) }}
{% endmacro %}

{# Nothing is temporary here, and a snapshot's next run would stop at the table. #}
{% macro trino__hindsight_drop_staging(relation) %}
    {% do hindsight._execute(get_drop_sql(relation)) %}
{% endmacro %}


{# ---- Monitors ---- #}

{# to_unixtime would read a time without a zone in the session's. #}
{% macro trino__hindsight_epoch_seconds(expression) -%}
    if(
        typeof({{ expression }}) like '%with time zone',
        to_unixtime({{ expression }}),
        to_unixtime(with_timezone(cast({{ expression }} as timestamp(6)), 'UTC'))
    )
{%- endmacro %}

{% macro trino__hindsight_is_date(expression) -%}
    typeof({{ expression }}) = 'date'
{%- endmacro %}

{% macro trino__hindsight_date_literal(text) -%}
    date '{{ text }}'
{%- endmacro %}

{% macro trino__hindsight_numbers_between(first, last) %}
    {% set numbers = 'if(' ~ first ~ ' <= ' ~ last ~ ', sequence(' ~ first ~ ', ' ~ last ~ '))' %}
    {{ return({'rows': 'unnest(' ~ numbers ~ ') as numbers (number)', 'value': 'numbers.number'}) }}
{% endmacro %}
