{#
    What a warehouse gets unless it has a macro of its own: common SQL or plain dbt, and no one warehouse's dialect.
    Where warehouses have no common way, the default is an error that names the macro to write.
#}

{# Not while dbt parses, so that a warehouse can have some features before it has all. #}
{% macro _missing_from_warehouse(name) %}
    {% if execute %}
        {% set macro_name = adapter.type() ~ '__hindsight_' ~ name %}
        {% do hindsight._fail('this needs the macro ' ~ macro_name ~ '. See docs/adding-a-warehouse.md.') %}
    {% endif %}
{% endmacro %}


{# ---- Recording ---- #}

{% macro default__hindsight_is_supported() %}
    {{ return(false) }}
{% endmacro %}

{% macro default__hindsight_why_catalog_is_unfit(table) %}
    {{ return(none) }}
{% endmacro %}

{% macro default__hindsight_column_types() %}
    {{ return({
        'text': 'text',
        'integer': 'bigint',
        'float': 'double precision',
        'boolean': 'boolean',
        'timestamp': 'timestamp',
    }) }}
{% endmacro %}

{% macro default__hindsight_text_literal(text) %}
    {{ return("'" ~ text | replace("'", "''") ~ "'") }}
{% endmacro %}

{% macro default__hindsight_json_rows(json) %}
    {% do hindsight._missing_from_warehouse('json_rows') %}
{% endmacro %}

{% macro default__hindsight_inspect_table(table) %}
    {% set relation = hindsight._find_relation(table) %}
    {% if relation %}
        {% set denied = ['insert', 'delete', 'alter'] if relation.is_view else [] %}
        {{ return({'columns': hindsight._column_names(table), 'has_schema': true, 'denied': denied}) }}
    {% endif %}

    {% do hindsight._set_waiting(true) %}
    {% set has_schema = adapter.check_schema_exists(table.database, table.schema) %}
    {% do hindsight._set_waiting(false) %}
    {{ return({'columns': [], 'has_schema': has_schema, 'denied': []}) }}
{% endmacro %}

{# One script, because dbt 2.0 may give each call in a hook another connection. #}
{% macro default__hindsight_commit(statements) %}
    {% set script = ['begin transaction'] + statements + ['commit'] if statements | length > 1 else statements %}
    {% do hindsight._execute(script | join(';\n')) %}
{% endmacro %}

{% macro default__hindsight_try_execute(sql) %}
    {% do hindsight._execute(sql) %}
    {{ return(none) }}
{% endmacro %}

{% macro default__hindsight_begin_ddl(table, create_schema) %}
    {{ return(['create schema if not exists ' ~ table.without_identifier()] if create_schema else []) }}
{% endmacro %}

{% macro default__hindsight_create_lasting_table(table, definitions) %}
    {{ return(['create table if not exists ' ~ table ~ ' (' ~ definitions | join(', ') ~ ')']) }}
{% endmacro %}

{% macro default__hindsight_index_history(table) %}
    {{ return([]) }}
{% endmacro %}

{% macro default__hindsight_add_columns(table, definitions) %}
    {% set statements = [] %}
    {% for definition in definitions %}
        {% do statements.append('alter table ' ~ table ~ ' add column if not exists ' ~ definition) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{% macro default__hindsight_insert_into(table, columns, query) %}
    {{ return('insert into ' ~ table ~ ' (' ~ columns | join(', ') ~ ')\n' ~ query) }}
{% endmacro %}

{% macro default__hindsight_update_rows(table, values, condition) -%}
    update {{ table }} set {{ values.items() | map('join', ' = ') | join(',\n') }} where {{ condition }}
{%- endmacro %}

{% macro default__hindsight_delete_rows(table, condition) -%}
    delete from {{ table }} where {{ condition }}
{%- endmacro %}

{% macro default__hindsight_insert_in_parts(table, columns, select, literals) %}
    {% set statements = [] %}
    {% for literal in literals %}
        {% do statements.append(hindsight._insert_into(table, columns, select ~ hindsight._json_rows(literal).rows)) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{% macro default__hindsight_insert_time(table, invocation) %}
    {{ return('null') }}
{% endmacro %}

{% macro default__hindsight_shifted_time(time, from, to) -%}
    {{ time }} + ({{ to }} - {{ from }})
{%- endmacro %}

{% macro default__hindsight_may_skip_build(node) %}
    {{ return(false) }}
{% endmacro %}


{# ---- The marts ---- #}

{% macro default__hindsight_md5(expression) -%}
    md5({{ expression }})
{%- endmacro %}

{% macro default__hindsight_days_ago(days) %}
    {% do hindsight._missing_from_warehouse('days_ago') %}
{% endmacro %}

{% macro default__hindsight_with_finish_day(results, longest_run_days) -%}
    select
        *,
        cast(recorded_at as date) as finished_on

    from {{ results }}
{%- endmacro %}

{% macro default__hindsight_split_to_rows(expression) %}
    {% do hindsight._missing_from_warehouse('split_to_rows') %}
{% endmacro %}

{% macro default__hindsight_list_views_sql(view) %}
    {% do hindsight._missing_from_warehouse('list_views_sql') %}
{% endmacro %}

{# This is right where dbt's own DDL for a view is "create or replace". #}
{% macro default__hindsight_replace_view(view, query, existing) %}
    {% if existing and not existing.is_view %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% call statement('view') %}{{ get_create_view_as_sql(view, query) }}{% endcall %}
    {{ return(none) }}
{% endmacro %}

{% macro default__hindsight_grant_view(view, grants, existing) %}
    {% do apply_grants(view, grants, should_revoke=should_revoke(existing, full_refresh_mode=true)) %}
    {{ return(none) }}
{% endmacro %}

{% macro default__hindsight_finish_view(view) %}
    {% do persist_docs(view, model) %}
{% endmacro %}


{# ---- Triage ---- #}

{% macro default__hindsight_any_as_text(expression) -%}
    cast({{ expression }} as varchar)
{%- endmacro %}

{% macro default__hindsight_row_as_json(alias, table) %}
    {% do hindsight._missing_from_warehouse('row_as_json') %}
{% endmacro %}

{% macro default__hindsight_may(right, table) %}
    {% set catalog_entry = hindsight._inspect_table(table) %}
    {{ return((right == 'create' or 'project_name' in catalog_entry.columns) and right not in catalog_entry.denied) }}
{% endmacro %}


{# ---- Names and listings ---- #}

{% macro default__hindsight_quote(name) %}
    {{ return('"' ~ name | replace('"', '""') ~ '"') }}
{% endmacro %}

{% macro default__hindsight_list_tables_sql(database, schema) %}
    {% do hindsight._missing_from_warehouse('list_tables_sql') %}
{% endmacro %}

{# Each adapter gives them in another shape. #}
{% macro default__hindsight_list_schemas(relation) %}
    {% set database = relation.include(schema=false, identifier=false).render() %}
    {% do hindsight._set_waiting(true) %}
    {% set rows = list_schemas(database) %}
    {% do hindsight._set_waiting(false) %}

    {% set names = [] %}
    {% for row in rows %}
        {% do names.append(row if row is string else row.get('name') or row[0]) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{% macro default__hindsight_has_schema(table) %}
    {{ return(hindsight._inspect_table(table).has_schema) }}
{% endmacro %}


{# ---- Cloning ---- #}

{% macro default__hindsight_copy_table(from, to, existing) %}
    {% do hindsight._missing_from_warehouse('copy_table') %}
{% endmacro %}

{% macro default__hindsight_changed_by_replacing(tables) %}
    {{ return([]) }}
{% endmacro %}


{# ---- The type guard ---- #}

{% macro default__hindsight_list_columns(relations) %}
    {% do hindsight._missing_from_warehouse('list_columns') %}
{% endmacro %}

{% macro default__hindsight_describe_query(query) %}
    {% set probe = make_temp_relation(this, '__hindsight') %}
    {% do hindsight._execute('create temporary table ' ~ probe ~ ' as select * from ' ~ query ~ ' as probe limit 0') %}
    {% set columns = hindsight._list_columns([probe]) %}
    {% do hindsight._execute('drop table ' ~ probe) %}
    {{ return(columns) }}
{% endmacro %}

{% macro default__hindsight_source_of_incoming_rows(staged) %}
    {{ return('staged') }}
{% endmacro %}

{% macro default__hindsight_unstaged_coverage(node) %}
    {{ return(none) }}
{% endmacro %}

{% macro default__hindsight_parse_scalar_type(word, sizes) %}
    {% set integer_bits = {'tinyint': 8, 'smallint': 16, 'integer': 32, 'bigint': 64} %}
    {% set size = sizes[0] if sizes else none %}
    {% if word in integer_bits %}
        {% set limit = 2 ** (integer_bits[word] - 1) %}
        {{ return({'family': 'exact', 'scale': 0, 'low': -limit, 'high': limit - 1}) }}
    {% elif word in ['numeric', 'decimal'] and sizes %}
        {{ return(hindsight._decimal_type(size, sizes[1] if sizes | length > 1 else 0)) }}
    {% elif word in ['numeric', 'decimal'] %}
        {{ return({'family': 'exact', 'scale': none}) }}
    {% elif word in ['real', 'double', 'double precision'] %}
        {{ return({'family': 'float', 'bits': 24 if word == 'real' else 53}) }}
    {% elif word in ['text', 'varchar', 'character varying', 'character'] %}
        {{ return({'family': 'text', 'length': size, 'is_padded': word == 'character'}) }}
    {% elif word == 'binary' %}
        {{ return({'family': 'bytes', 'length': size}) }}
    {% elif word.startswith('time') %}
        {{ return({
            'family': 'timestamp' if word.startswith('timestamp') else 'time',
            'zone': 'instant' if 'with time zone' in word else 'none',
            'precision': 6 if size is none else size,
            'takes_dates': true,
        }) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}

{% macro _decimal_type(precision, scale) %}
    {# dbt 2.0's integers stop at 128 bits; floats keep the order of powers of ten. #}
    {% set digits = precision - scale %}
    {% set high = 10 ** digits - 1 if 0 <= digits <= 38 else 10.0 ** ([digits, 300] | min) %}
    {{ return({'family': 'exact', 'scale': scale, 'digits': digits, 'low': -high, 'high': high}) }}
{% endmacro %}

{% macro default__hindsight_is_assignable(incoming, stored) %}
    {{ return(true) }}
{% endmacro %}

{# Common SQL has no cast that cannot fail. So the bounds come first, and between unlike types no value fits. #}
{% macro default__hindsight_scalar_misfit(value, incoming, stored) %}
    {% if not hindsight._are_alike(incoming, stored) %}
        {{ return(value ~ ' is not null') }}
    {% elif stored.family in ['text', 'bytes'] %}
        {{ return('length(' ~ value ~ ') ' ~ ('!= ' if stored.is_padded else '> ') ~ stored.length) }}
    {% elif stored.family == 'exact' and stored.scale is not none %}
        {% set is_rounded = value ~ ' != round(' ~ value ~ ', ' ~ stored.scale ~ ')' %}
        {{ return(is_rounded ~ ' or not (' ~ hindsight._in_range(value, stored) ~ ')') }}
    {% endif %}
    {{ return('cast(cast(' ~ value ~ ' as ' ~ stored.name ~ ') as ' ~ incoming.name ~ ') != ' ~ value) }}
{% endmacro %}

{% macro _are_alike(incoming, stored) %}
    {% for families in [['exact', 'float'], ['date', 'timestamp'], ['time'], ['text'], ['bytes']] %}
        {% if incoming.family in families and stored.family in families %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{% macro _in_range(value, stored) %}
    {% if 'digits' not in stored %}
        {{ return(value ~ ' between ' ~ stored.low ~ ' and ' ~ stored.high) }}
    {% endif %}

    {# The scale can exceed the precision: the largest numeric(2, 4) is 0.0099. #}
    {% set whole = '9' * stored.digits if stored.digits > 0 else '0' %}
    {% set leading_zeros = [-stored.digits, 0] | max %}
    {% set fraction = '0' * leading_zeros ~ '9' * ([stored.scale - leading_zeros, 0] | max) %}
    {% set largest = whole ~ '.' ~ fraction if fraction else whole %}
    {{ return(value ~ ' between -' ~ largest ~ ' and ' ~ largest) }}
{% endmacro %}

{% macro default__hindsight_array_misfit(value, stored, element, condition) %}
    {{ return('exists (select 1 from unnest(' ~ value ~ ') as ' ~ element ~ ' where ' ~ condition ~ ')') }}
{% endmacro %}

{% macro default__hindsight_struct_misfit(value, stored, conditions) %}
    {{ return('(' ~ conditions.values() | join(' or ') ~ ')') }}
{% endmacro %}

{% macro _shared_fields_misfit(stored, conditions) %}
    {% set shared = [] %}
    {% for name in conditions if name in stored.fields %}
        {% do shared.append(conditions[name]) %}
    {% endfor %}
    {{ return('(' ~ shared | join(' or ') ~ ')' if shared else 'false') }}
{% endmacro %}

{% macro default__hindsight_cast_to_write(value, type) %}
    {{ return('cast(' ~ value ~ ' as ' ~ hindsight._show_type(type) ~ ')') }}
{% endmacro %}

{% macro default__hindsight_merge_conditions() %}
    {{ return([] if config.get('incremental_strategy') == 'merge' else none) }}
{% endmacro %}

{% macro default__hindsight_dropped_by_retyping(table, column_names) %}
    {{ return([]) }}
{% endmacro %}

{# Without transactions there is nothing to roll back. #}
{% macro default__hindsight_carry_across_rollback(rows, columns, cap) %}
    {{ return({'query': 'select * from ' ~ rows, 'is_capped': false, 'afterwards': []}) }}
{% endmacro %}

{% macro default__hindsight_create_private_schema(table) %}
    {% do hindsight._try_execute(hindsight._begin_ddl(table, true) | join(';\n')) %}
{% endmacro %}

{% macro default__hindsight_create_commented_table(table, query, comment) %}
    {{ return('create table ' ~ table ~ ' as ' ~ query ~ ';\ncomment on table ' ~ table ~ ' is ' ~ comment) }}
{% endmacro %}

{% macro default__hindsight_drop_staging(relation) %}
{% endmacro %}


{# ---- Monitors ---- #}

{% macro default__hindsight_prepare_for_monitor() %}
{% endmacro %}

{% macro default__hindsight_epoch_seconds(expression) -%}
    extract(epoch from ({{ expression }}))
{%- endmacro %}

{% macro default__hindsight_epoch_days(expression) -%}
    floor({{ hindsight._epoch_seconds(expression) }} / 86400.0)
{%- endmacro %}

{% macro default__hindsight_is_date(expression) -%}
    length(cast({{ expression }} as {{ hindsight._column_types().text }})) = 10
{%- endmacro %}

{# Text takes the type of the column beside it. #}
{% macro default__hindsight_date_literal(text) -%}
    '{{ text }}'
{%- endmacro %}

{% macro default__hindsight_numbers_between(first, last) %}
    {% set rows = 'generate_series(' ~ first ~ ', ' ~ last ~ ') as numbers (number)' %}
    {{ return({'rows': rows, 'value': 'numbers.number'}) }}
{% endmacro %}

{% macro default__hindsight_is_real_row_count(expression) -%}
    {{ expression }} is not null
{%- endmacro %}


{# ---- Importing ---- #}

{% macro default__hindsight_create_scratch_table(table, definitions) -%}
    create table {{ table }} ({{ definitions | join(', ') }})
{%- endmacro %}
