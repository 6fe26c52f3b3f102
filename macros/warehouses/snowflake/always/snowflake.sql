{#
    Snowflake. warehouse/interface/ explains each macro. Its catalog does not resolve inherited rights, so nothing
    is known to be denied in advance. A plain "create table" is permanent here, where dbt's own tables are transient.
#}


{% macro snowflake__hindsight_traits() %}
    {{ return({
        'view_configs': ['grants', 'copy_grants', 'secure', 'row_access_policy', 'table_tag'],
        'unquoted_names': 'upper',
        'columns_ignore_case': false,
        'null_type': 'varchar(\\((0|16777216|134217728)\\))?',
    }) }}
{% endmacro %}


{# ---- Recording ---- #}

{% macro snowflake__hindsight_is_supported() %}
    {{ return(adapter.type() == 'snowflake') }}
{% endmacro %}

{% macro snowflake__hindsight_column_types() %}
    {{ return(dict(hindsight.default__hindsight_column_types(), text='varchar', timestamp='timestamp_ntz')) }}
{% endmacro %}

{% macro snowflake__hindsight_text_literal(text) %}
    {{ return(hindsight._backslash_literal(text)) }}
{% endmacro %}

{% macro snowflake__hindsight_json_rows(json) %}
    {{ return({
        'rows': 'table(flatten(input => parse_json(' ~ json ~ '))) as item',
        'value': 'cast(item.value[#] as varchar)',
    }) }}
{% endmacro %}

{# Only a scripting block can catch an error. It is one statement, so more than 1 MB goes without one. #}
{% macro snowflake__hindsight_commit(statements) %}
    {% set script = ['begin transaction'] + statements + ['commit'] if statements | length > 1 else statements %}
    {% set block = [
        'begin',
        script | join('\n;\n') ~ '\n;',
        "return '';",
        'exception when other then',
        'rollback;' if statements | length > 1 else '',
        'return sqlerrm;',
        'end',
    ] | join('\n') %}
    {% set sql = 'execute immediate ' ~ hindsight._text_literal(block) %}
    {% if hindsight._max_bytes(sql) > hindsight._traits().max_statement_bytes %}
        {{ return(hindsight.default__hindsight_commit(statements)) }}
    {% endif %}

    {% set error = hindsight._execute(sql, fetch=true).rows[0][0] %}
    {{ return(hindsight._failure(error) if error else none) }}
{% endmacro %}

{% macro snowflake__hindsight_insert_time(table, invocation) -%}
    sysdate()
{%- endmacro %}

{% macro snowflake__hindsight_shifted_time(time, from, to) -%}
    dateadd(microsecond, datediff(microsecond, {{ from }}, {{ to }}), {{ time }})
{%- endmacro %}


{# ---- The marts ---- #}

{% macro snowflake__hindsight_days_ago(days) -%}
    dateadd(day, -{{ days }}, sysdate())
{%- endmacro %}

{% macro snowflake__hindsight_split_to_rows(expression) %}
    {{ return({
        'rows': 'lateral flatten(input => split(' ~ expression ~ ", ',')) as parts",
        'value': 'cast(parts.value as varchar)',
    }) }}
{% endmacro %}

{% macro snowflake__hindsight_list_views(view) %}
    {% set sql %}
        show views in schema {{ view.without_identifier() }}
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}

{# The columns' comments were part of the view's DDL. #}
{% macro snowflake__hindsight_finish_view(view) %}
    {% do persist_docs(view, model, for_columns=false) %}
{% endmacro %}


{# ---- Triage ---- #}

{% macro snowflake__hindsight_row_as_json(alias, table) -%}
    to_json(object_construct_keep_null({{ alias }}.*))
{%- endmacro %}

{# Only trying tells. #}
{% macro snowflake__hindsight_may(right, table) %}
    {{ return(not hindsight._try_commit(hindsight._harmless_statements(right, table))) }}
{% endmacro %}


{# ---- Names and listings ---- #}

{# Iceberg, dynamic and hybrid tables are all of the type BASE TABLE. #}
{% macro snowflake__hindsight_list_tables(database, schema) %}
    {% set spellings = [schema, schema | upper, schema | lower] | unique(case_sensitive=true) %}
    {% set from_tables %}
        from {{ hindsight._quote(database) }}.information_schema.tables
        where table_schema in ({{ hindsight._text_literals(spellings) }})
    {% endset %}
    {% set unmanaged = hindsight._snowflake_unmanaged_iceberg_tables(database, from_tables) %}
    {% set sql %}
        select
            table_catalog, table_schema, table_name, table_type, comment as table_comment,
            is_transient, is_dynamic, is_iceberg,
            case
                when is_hybrid = 'YES' then 'Snowflake cannot clone a hybrid table'
                {% if unmanaged %}
                when table_schema || '.' || table_name in ({{ hindsight._text_literals(unmanaged) }})
                    then 'Snowflake cannot clone an Iceberg table that another catalog manages'
                {% endif %}
            end as why_not_copied
        {{ from_tables }}
    {% endset %}
    {% set rows = hindsight._query(sql) %}
    {% for row in rows if row.is_iceberg == 'YES' %}
        {% do row.update(format_fields={'table_format': 'ICEBERG'}) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}

{# Each as "schema.table". Only "show" tells who manages a table, and it fails for a schema that is missing. #}
{% macro _snowflake_unmanaged_iceberg_tables(database, from_tables) %}
    {% set names = [] %}
    {% for row in hindsight._query('select distinct table_schema ' ~ from_tables ~ " and is_iceberg = 'YES'") %}
        {% set schema = hindsight._quote(database) ~ '.' ~ hindsight._quote(row.table_schema) %}
        {% for table in hindsight._query('show iceberg tables in schema ' ~ schema) %}
            {% if table.iceberg_table_type != 'MANAGED' %}
                {% do names.append(row.table_schema ~ '.' ~ table.name) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{% macro snowflake__hindsight_has_schema(table) %}
    {% set sql %}
        select schema_name from {{ hindsight._quote(table.database) }}.information_schema.schemata
        where schema_name = {{ hindsight._text_literal(table.schema) }}
    {% endset %}
    {{ return(hindsight._query(sql) | length > 0) }}
{% endmacro %}


{# ---- Cloning ---- #}

{# "or replace" is refused where the existing relation is of another kind. #}
{% macro snowflake__hindsight_copy_table(from, to, existing) %}
    {% set source = hindsight._listed_table(hindsight._stored_names(from)) %}
    {% set create = 'create or replace ' ~ hindsight._snowflake_clone_kind(source) %}
    {% if existing and not hindsight._snowflake_can_replace(existing, source) %}
        {% set drop = 'drop ' ~ hindsight._snowflake_kind_to_drop(existing) ~ ' ' ~ to %}
        {{ return(hindsight._clone_after_trial(create, from, to, drop)) }}
    {% endif %}
    {{ return([create ~ ' ' ~ to ~ ' clone ' ~ from]) }}
{% endmacro %}

{% macro _snowflake_can_replace(existing, source) %}
    {% set is_special = existing.row.is_dynamic == 'YES' or existing.why_not_copied %}
    {{ return(existing.is_table and not is_special and existing.format_fields == source.format_fields) }}
{% endmacro %}

{#
    Transient, because a transient source clones to nothing else, and a permanent one clones to either.
    But an Iceberg table clones only to its own kind.
#}
{% macro _snowflake_clone_kind(source) %}
    {% if not source.format_fields %}
        {{ return('transient table') }}
    {% endif %}
    {{ return('transient iceberg table' if source.row.is_transient == 'YES' else 'iceberg table') }}
{% endmacro %}

{% macro _snowflake_kind_to_drop(listed) %}
    {% if listed.row.is_dynamic == 'YES' %}
        {{ return('dynamic table') }}
    {% endif %}
    {{ return(listed.type | lower if listed.type in ['VIEW', 'MATERIALIZED VIEW', 'EXTERNAL TABLE'] else 'table') }}
{% endmacro %}


{# ---- The type guard ---- #}

{% macro snowflake__hindsight_list_columns(relations) %}
    {% set columns = [] %}
    {% for relation in relations %}
        {% set side = loop.index %}
        {% for column in hindsight._query('describe table ' ~ relation.render()) %}
            {% do columns.append({'side': side, 'name': column.name, 'type': column.type}) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro snowflake__hindsight_parse_scalar_type(word, sizes) %}
    {# An unsized varchar shows as 16 MB or 128 MB, by when it was made. An unsized binary shows as half that. #}
    {% set is_unsized = sizes and sizes[0] >= (8388608 if word == 'binary' else 16777216) %}
    {% set common_word = {'number': 'numeric', 'float': 'double'}.get(word, word) %}
    {% set type = hindsight.default__hindsight_parse_scalar_type(common_word, [] if is_unsized else sizes) %}

    {% set zones = {'timestamp_tz': 'offset', 'timestamp_ltz': 'instant'} %}
    {{ return(dict(type, zone=zones[word]) if word in zones else type) }}
{% endmacro %}

{# try_cast takes only text, and gives only the `plain` types. So the trip between unlike types goes through text. #}
{% macro snowflake__hindsight_scalar_misfit(value, incoming, stored) %}
    {% set plain = ['exact', 'float', 'boolean', 'date', 'time', 'timestamp', 'text'] %}
    {% set text = 'cast(' ~ value ~ ' as varchar)' %}
    {% if stored.family == 'variant' and incoming.family in ['exact', 'float', 'boolean', 'array', 'object'] %}
        {{ return('false') }}
    {% elif stored.family == 'text' and incoming.family == 'variant' %}
        {{ return('length(' ~ text ~ ') > ' ~ stored.length if stored.length else 'false') }}
    {% elif hindsight._are_alike(incoming, stored) or incoming.family not in plain or stored.family not in plain %}
        {{ return(hindsight.default__hindsight_scalar_misfit(value, incoming, stored)) }}
    {% endif %}

    {% set written = 'cast(try_cast(' ~ text ~ ' as ' ~ stored.name ~ ') as varchar)' %}
    {{ return('try_cast(' ~ written ~ ' as ' ~ incoming.name ~ ') is distinct from ' ~ value) }}
{% endmacro %}

{# Snowflake does not coerce one structured type into a narrower one. #}
{% macro snowflake__hindsight_array_misfit(value, stored, element, condition) %}
    {{ return(value ~ ' is not null') }}
{% endmacro %}

{% macro snowflake__hindsight_struct_misfit(value, stored, conditions) %}
    {{ return(value ~ ' is not null') }}
{% endmacro %}

{# A cast refuses text that is too long. #}
{% macro snowflake__hindsight_cast_to_write(value, type) %}
    {% set lengths = modules.re.findall('(?i)^varchar\\((\\d{1,7})\\)', type) %}
    {% set fitted = 'left(' ~ value ~ ', ' ~ lengths[0] ~ ')' if lengths else value %}
    {{ return(hindsight.default__hindsight_cast_to_write(fitted, modules.re.sub('(?i) collate .*', '', type))) }}
{% endmacro %}

{% macro snowflake__hindsight_merge_conditions() %}
    {{ return([] if (config.get('incremental_strategy') or 'default') in ['default', 'merge'] else none) }}
{% endmacro %}

{% macro snowflake__hindsight_create_commented_table(table, query, comment) %}
    {{ return('create transient table ' ~ table ~ ' comment = ' ~ comment ~ ' as ' ~ query) }}
{% endmacro %}


{# ---- Monitors ---- #}

{% macro snowflake__hindsight_epoch_seconds(expression) -%}
    date_part(epoch_second, {{ expression }})
{%- endmacro %}

{% macro snowflake__hindsight_numbers_between(first, last) %}
    {{ return({
        'rows': 'lateral flatten(input => array_generate_range(' ~ first ~ ', ' ~ last ~ ' + 1)) as numbers',
        'value': 'cast(numbers.value as integer)',
    }) }}
{% endmacro %}

{# Older adapters count the one row of "Table created" instead. Newer ones still do for an empty table. #}
{% macro snowflake__hindsight_is_real_row_count(expression) -%}
    {{ expression }} > 1
{%- endmacro %}


{# ---- Importing ---- #}

{% macro snowflake__hindsight_create_scratch_table(table, definitions) -%}
    create temporary table {{ table }} ({{ definitions | join(', ') }})
{%- endmacro %}
