{#
    Snowflake. interface.sql says what each macro returns. Its catalog does not resolve inherited rights, so nothing
    is known to be denied in advance. A plain "create table" is permanent here, where dbt's own tables are transient.
#}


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

{# Only the owner may. The staging model does not ask, because its view cannot do without the columns. #}
{% macro snowflake__hindsight_add_columns(table, definitions) %}
    {% set sql %}
        select 1 as found from {{ table.include(schema=false, identifier=false) }}.information_schema.tables
        where table_schema = {{ hindsight._text_literal(hindsight._stored_name(table, 'schema')) }}
            and table_name = {{ hindsight._text_literal(hindsight._stored_name(table, 'identifier')) }}
            and not is_role_in_session(table_owner)
    {% endset %}
    {% set is_staging = model and model.resource_type == 'model' %}
    {% if not is_staging and hindsight._query(sql) %}
        {{ return([]) }}
    {% endif %}
    {{ return(hindsight.default__hindsight_add_columns(table, definitions)) }}
{% endmacro %}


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

{% macro snowflake__hindsight_list_views_sql(view) %}
    show views in schema {{ view.without_identifier() }}
{% endmacro %}

{% macro snowflake__hindsight_view_config_names() %}
    {{ return(['grants', 'copy_grants', 'secure', 'row_access_policy', 'table_tag']) }}
{% endmacro %}

{# The columns' comments were part of the view's DDL. #}
{% macro snowflake__hindsight_finish_view(view) %}
    {% do persist_docs(view, model, for_columns=false) %}
{% endmacro %}


{# ---- Triage ---- #}

{% macro snowflake__hindsight_row_as_json(alias) -%}
    to_json(object_construct_keep_null({{ alias }}.*))
{%- endmacro %}

{# Only trying tells, and only a scripting block can catch the refusal. #}
{% macro snowflake__hindsight_may(right, table) %}
    {% set trials = {
        'select': 'select result_count from ' ~ table ~ ' limit 0',
        'update': 'update ' ~ table ~ ' set result_count = result_count where false',
    } %}
    {% set block = 'begin execute immediate ' ~ hindsight._text_literal(trials[right]) ~ "; return 'yes';"
        ~ " exception when other then return 'no'; end" %}
    {% set answer = hindsight._execute('execute immediate ' ~ hindsight._text_literal(block), fetch=true) %}
    {{ return(answer.rows[0][0] == 'yes') }}
{% endmacro %}


{# ---- Names and listings ---- #}

{% macro snowflake__hindsight_naming_rules() %}
    {{ return({'unquoted': 'upper', 'max_bytes': 255, 'columns_ignore_case': false, 'tables_ignore_case': false}) }}
{% endmacro %}

{% macro snowflake__hindsight_list_tables_sql(database, schema) %}
    {% set spellings = [schema, schema | upper, schema | lower] | unique(case_sensitive=true) %}
    select table_catalog, table_schema, table_name, table_type, comment as table_comment
    from {{ hindsight._quote(database) }}.information_schema.tables
    where table_schema in ({{ hindsight._text_literals(spellings) }})
{% endmacro %}

{% macro snowflake__hindsight_has_schema(table) %}
    {% set sql %}
        select schema_name from {{ hindsight._quote(table.database) }}.information_schema.schemata
        where schema_name = {{ hindsight._text_literal(table.schema) }}
    {% endset %}
    {{ return(hindsight._query(sql) | length > 0) }}
{% endmacro %}


{# ---- Cloning ---- #}

{# Transient, because a transient source clones to nothing else, and a permanent one clones to either. #}
{% macro snowflake__hindsight_copy_table(from, to, existing) %}
    {% set create = 'create or replace transient table' %}
    {% if existing and not existing.is_table %}
        {{ return(hindsight._clone_after_trial(create, from, to, existing)) }}
    {% endif %}
    {{ return([create ~ ' ' ~ to ~ ' clone ' ~ from]) }}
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

{% macro snowflake__hindsight_type_rules() %}
    {{ return(dict(hindsight.default__hindsight_type_rules(), null_type='varchar(\\((0|16777216|134217728)\\))?')) }}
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
