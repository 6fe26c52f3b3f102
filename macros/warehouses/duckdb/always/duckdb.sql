{# DuckDB. warehouse/interface/ explains each macro. #}


{# DuckDB has no grants. #}
{% macro duckdb__hindsight_traits() %}
    {{ return({
        'view_configs': [],
        'tables_ignore_case': true,
        'null_type': 'integer|"null"',
        'day_first_date': "cast(strptime(#, '%d/%m/%Y') as date)",
        'cte_fence': 'materialized ',
    }) }}
{% endmacro %}


{# ---- Recording ---- #}

{% macro duckdb__hindsight_is_supported() %}
    {{ return(adapter.type() == 'duckdb') }}
{% endmacro %}

{% macro duckdb__hindsight_json_rows(json) %}
    {{ return({
        'rows': '(select unnest(from_json(' ~ json ~ ", '[[\"varchar\"]]')) as item)",
        'value': 'item[# + 1]',
    }) }}
{% endmacro %}

{% macro duckdb__hindsight_inspect_table(table) %}
    {% set in_database = hindsight._duckdb_name_is('database_name', table.database) %}
    {% set in_schema = in_database ~ ' and ' ~ hindsight._duckdb_name_is('schema_name', table.schema) %}
    {% set is_table = in_schema ~ ' and ' ~ hindsight._duckdb_name_is('table_name', table.identifier) %}
    {% set sql %}
        select
            (select string_agg(lower(column_name), ',') from duckdb_columns() where {{ is_table }}) as names,
            exists (select 1 from duckdb_schemas() where {{ in_schema }}) as has_schema,
            exists (select 1 from duckdb_databases() where not readonly and {{ in_database }}) as is_writable
    {% endset %}
    {% set answer = hindsight._query(sql)[0] %}
    {{ return({
        'columns': answer.names.split(',') if answer.names else [],
        'has_schema': answer.has_schema,
        'denied': [] if answer.is_writable else ['create', 'insert', 'delete', 'alter'],
    }) }}
{% endmacro %}

{% macro _duckdb_name_is(column, name) -%}
    lower({{ column }}) = lower({{ hindsight._text_literal(name) }})
{%- endmacro %}

{% macro duckdb__hindsight_commit(statements) %}
    {#
        A transaction that an earlier hook left open would take our writes with it when dbt rolls it back. One is opened
        if there is none, because older adapters print a traceback when they have nothing to commit.
    #}
    {% do hindsight._execute('select 1', auto_begin=true) %}
    {% do adapter.commit() %}
    {% do hindsight.default__hindsight_commit(statements) %}
{% endmacro %}

{# DuckDB has only the machine's clock. But its runs take turns, so this one began after the last was stored. #}
{% macro duckdb__hindsight_insert_time(table, invocation) -%}
    greatest(
        now() at time zone 'UTC',
        (select max(stored_at) from {{ table }})
            + (timestamp '{{ invocation.recorded_at }}' - timestamp '{{ invocation.started_at }}')
    )
{%- endmacro %}


{# ---- The marts ---- #}

{% macro duckdb__hindsight_days_ago(days) -%}
    (now() at time zone 'UTC') - interval '{{ days }} days'
{%- endmacro %}

{% macro duckdb__hindsight_split_to_rows(expression) %}
    {{ return({'rows': 'unnest(string_split(' ~ expression ~ ", ',')) as parts (part)", 'value': 'parts.part'}) }}
{% endmacro %}

{% macro duckdb__hindsight_list_views(view) %}
    {% set sql %}
        select view_name as name, sql as text
        from duckdb_views()
        where {{ hindsight._duckdb_name_is('database_name', view.database) }}
            and {{ hindsight._duckdb_name_is('schema_name', view.schema) }}
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{% macro duckdb__hindsight_replace_view(view, query, existing) %}
    {% call statement('view') %}
        {% if existing and not existing.is_view %}drop table {{ existing }};{% endif %}
        create or replace view {{ view }} as {{ query }}
    {% endcall %}
    {{ return(none) }}
{% endmacro %}


{# ---- Triage ---- #}

{% macro duckdb__hindsight_row_as_json(alias, table) -%}
    cast(to_json({{ alias }}) as text)
{%- endmacro %}


{# ---- Names and listings ---- #}

{% macro duckdb__hindsight_list_tables(database, schema) %}
    {% set sql %}
        select table_catalog, table_schema, table_name, table_type, table_comment
        from system.information_schema.tables
        where {{ hindsight._duckdb_name_is('table_catalog', database) }}
            and {{ hindsight._duckdb_name_is('table_schema', schema) }}
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{% macro duckdb__hindsight_list_schemas(relation) %}
    {% set in_database = hindsight._duckdb_name_is('database_name', relation.database) %}
    {% set rows = hindsight._query('select schema_name from duckdb_schemas() where ' ~ in_database) %}
    {{ return(rows | map(attribute='schema_name') | list) }}
{% endmacro %}


{# ---- Cloning ---- #}

{% macro duckdb__hindsight_copy_table(from, to, existing) %}
    {% set parts = hindsight._duckdb_table_parts(from) %}
    {% set definitions = parts | rejectattr('kind', 'equalto', 'index') | map(attribute='definition') %}
    {% set statements = [hindsight._drop_statement(to, existing)] if existing else [] %}
    {% do statements.append('create table ' ~ to ~ ' (' ~ definitions | join(', ') ~ ')') %}
    {% do statements.append('insert into ' ~ to ~ ' select * from ' ~ from) %}

    {% for index in parts if index.kind == 'index' %}
        {% set keys = modules.re.findall('(?s)^(?:"[^"]*"|[^("])+(\\(.*\\))', index.definition)[0] %}
        {% set kind = 'unique index' if index.definition.startswith('CREATE UNIQUE') else 'index' %}
        {# Index names are per schema, and several source schemas can map to one. #}
        {% set name = hindsight._quote('index_' ~ local_md5(to.identifier ~ ' ' ~ index.name)) %}
        {% do statements.append('create ' ~ kind ~ ' ' ~ name ~ ' on ' ~ to ~ ' ' ~ keys) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{# DuckDB has no "like", so columns, constraints and indexes are read from the catalog, once for each schema. #}
{% macro _duckdb_table_parts(table) %}
    {% set schemas = hindsight._listings().setdefault('table parts', {}) %}
    {% set schema = table.without_identifier() | string %}
    {% if schema not in schemas %}
        {% set in_schema = 'database_name = ' ~ hindsight._text_literal(table.database)
            ~ ' and schema_name = ' ~ hindsight._text_literal(table.schema) %}
        {% set sql %}
            select
                table_name,
                'column' as kind,
                column_index as place,
                column_name as name,
                '"' || replace(column_name, '"', '""') || '" ' || data_type || if(is_nullable, '', ' not null')
                    as definition
            from duckdb_columns() where {{ in_schema }}
            union all
            select table_name, 'constraint', constraint_index, '', constraint_text
            from duckdb_constraints() where {{ in_schema }} and constraint_type in ('PRIMARY KEY', 'UNIQUE', 'CHECK')
            union all
            select table_name, 'index', 0, index_name, sql from duckdb_indexes() where {{ in_schema }}
            order by all
        {% endset %}
        {% set by_table = {} %}
        {% for part in hindsight._query(sql) %}
            {% do by_table.update({part.table_name: by_table.get(part.table_name, []) + [part]}) %}
        {% endfor %}
        {% do schemas.update({schema: by_table}) %}
    {% endif %}
    {{ return(schemas[schema][table.identifier]) }}
{% endmacro %}


{# ---- The type guard ---- #}

{% macro duckdb__hindsight_list_columns(relations) %}
    {% set sql %}
        {% for relation in relations %}
        select {{ loop.index }} as side, column_name as name, column_type as type
        from (describe select * from {{ relation.render() }})
        {{ 'union all' if not loop.last }}
        {% endfor %}
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{% macro duckdb__hindsight_describe_query(query) %}
    {{ return(hindsight._query('select column_name as name, column_type as type from (describe from ' ~ query ~ ')')) }}
{% endmacro %}

{# dbt 2.0 stages the rows only after the check. #}
{% macro duckdb__hindsight_source_of_incoming_rows(staged) %}
    {% set look_up = 'select 1 from duckdb_tables() where table_name = ' ~ hindsight._text_literal(staged.identifier) %}
    {% if hindsight._is_dbt_1() or hindsight._query(look_up) %}
        {{ return('staged') }}
    {% endif %}
    {{ return('none' if config.get('sql_header') else 'query') }}
{% endmacro %}

{% macro duckdb__hindsight_parse_scalar_type(word, sizes) %}
    {% set ranges = {
        'utinyint': [0, 2 ** 8 - 1],
        'usmallint': [0, 2 ** 16 - 1],
        'uinteger': [0, 2 ** 32 - 1],
        'ubigint': [0, 2 ** 64 - 1],
        'hugeint': [-1.7e38, 1.7e38],
        'uhugeint': [0, 3.4e38],
    } %}
    {% set precisions = {'timestamp_s': 0, 'timestamp_ms': 3, 'timestamp_ns': 9, 'time_ns': 9} %}
    {% if word in ranges %}
        {{ return({'family': 'exact', 'scale': 0, 'low': ranges[word][0], 'high': ranges[word][1]}) }}
    {% elif word in precisions %}
        {{ return(hindsight.default__hindsight_parse_scalar_type(word, [precisions[word]])) }}
    {% endif %}
    {{ return(hindsight.default__hindsight_parse_scalar_type('real' if word == 'float' else word, sizes)) }}
{% endmacro %}

{# A float means the digits that it prints. A cast gives 19.99 further digits, and takes them off on the way back. #}
{% macro duckdb__hindsight_scalar_misfit(value, incoming, stored) %}
    {% set written = hindsight._duckdb_try(value, stored) %}
    {% set misfit = hindsight._duckdb_try(written, incoming) ~ ' is distinct from ' ~ value %}
    {% if incoming.family == 'exact' and stored.family == 'float' %}
        {{ return(hindsight._duckdb_try_as_printed(written, incoming) ~ ' is distinct from ' ~ value) }}
    {% elif incoming.family == 'float' and stored.family == 'exact' %}
        {{ return(misfit ~ ' or ' ~ written ~ ' is distinct from ' ~ hindsight._duckdb_try_as_printed(value, stored)) }}
    {% endif %}
    {{ return(misfit) }}
{% endmacro %}

{% macro _duckdb_try(value, type) -%}
    try_cast({{ value }} as {{ type.name }})
{%- endmacro %}

{% macro _duckdb_try_as_printed(value, type) -%}
    try_cast(cast({{ value }} as varchar) as {{ type.name }})
{%- endmacro %}

{% macro duckdb__hindsight_array_misfit(value, stored, element, condition) %}
    {% set misfits = '[1 for ' ~ element ~ ' in ' ~ value ~ ' if ' ~ condition ~ ']' %}
    {% set has_other_length = ' or len(' ~ value ~ ') != ' ~ stored.length if stored.length else '' %}
    {{ return('(len(' ~ misfits ~ ') > 0' ~ has_other_length ~ ')') }}
{% endmacro %}

{# These configs change which rows match, or what is written to them. #}
{% macro duckdb__hindsight_merge_conditions() %}
    {% for name in ['merge_clauses', 'merge_on_using_columns', 'merge_update_set_expressions'] if config.get(name) %}
        {{ return(none) }}
    {% endfor %}
    {{ return(hindsight.default__hindsight_merge_conditions()) }}
{% endmacro %}

{# A session variable outlives a rollback. #}
{% macro duckdb__hindsight_carry_across_rollback(rows, columns, cap) %}
    {% if not hindsight._duckdb_is_in_transaction() %}
        {{ return(hindsight.default__hindsight_carry_across_rollback(rows, columns, cap)) }}
    {% endif %}

    {% set sql %}
        set variable hindsight_rows = (
            select list(hindsight_row) from (select * from {{ rows }} {{ cap }}) as hindsight_row
        );
        rollback
    {% endset %}
    {% do hindsight._execute(sql) %}
    {{ return({
        'query': "select unnest(hindsight_row) from (select unnest(getvariable('hindsight_rows')) as hindsight_row)",
        'is_capped': true,
        'afterwards': ['reset variable hindsight_rows', 'begin'],
    }) }}
{% endmacro %}

{% macro _duckdb_is_in_transaction() %}
    {% set transaction = 'select txid_current() as id' %}
    {{ return(hindsight._query(transaction)[0].id == hindsight._query(transaction)[0].id) }}
{% endmacro %}

{# Two threads that create one schema conflict, so the first does it and the others wait. #}
{% macro duckdb__hindsight_create_private_schema(table) %}
    {% if hindsight._state('private schema').setdefault('creator', thread_id) != thread_id %}
        {% for _ in range(1000) if hindsight._inspect_table(table).has_schema %}
            {{ return(none) }}
        {% endfor %}
    {% endif %}
    {% do hindsight.default__hindsight_create_private_schema(table) %}
{% endmacro %}

{# dbt-duckdb stages a Python model's rows in a real table. #}
{% macro duckdb__hindsight_drop_staging(relation) %}
    {% if model.language != 'python' %}
        {{ return(none) }}
    {% endif %}
    {% set drop = 'drop table if exists ' ~ relation.render() %}
    {% do hindsight._execute('rollback;\n' ~ drop ~ ';\nbegin' if hindsight._duckdb_is_in_transaction() else drop) %}
{% endmacro %}


{# ---- Monitors ---- #}

{% macro duckdb__hindsight_epoch_seconds(expression) -%}
    (epoch_us({{ expression }}) / 1e6)
{%- endmacro %}

{# A cast takes half the time, but would read a timestamp with a zone in the session's zone. #}
{% macro duckdb__hindsight_epoch_days(expression) -%}
    (case
        when typeof({{ expression }}) in ('DATE', 'TIMESTAMP') then cast({{ expression }} as date)
        else cast(make_timestamp(epoch_us({{ expression }})) as date)
    end - date '1970-01-01')
{%- endmacro %}

{% macro duckdb__hindsight_is_date(expression) -%}
    typeof({{ expression }}) = 'DATE'
{%- endmacro %}
