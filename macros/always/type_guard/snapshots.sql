{# Of a snapshot's staged rows, only those marked "insert" are written. #}
{% macro _guard_snapshot(table, staged) %}
    {% if not hindsight._is_guarded() %}
        {{ return(none) }}
    {% endif %}

    {% set names = hindsight._snapshot_meta_names() %}
    {% set is_union = config.get('hard_deletes') == 'new_record' %}
    {% set incoming = hindsight._rows_before_union(table, staged, names) if is_union else none %}
    {% set inserts = {
        'relation': staged,
        'where': "dbt_change_type = 'insert'",
        'ignored': names.values() | map('lower') | list,
    } %}
    {% do hindsight._guard_incoming(table, incoming or inserts, 'ignore') %}
{% endmacro %}


{# What this snapshot calls each of dbt's own columns. #}
{% macro _snapshot_meta_names() %}
    {% set custom_names = model.config.snapshot_meta_column_names or {} %}
    {% set names = {} %}
    {% for name in ['dbt_scd_id', 'dbt_updated_at', 'dbt_valid_from', 'dbt_valid_to', 'dbt_is_deleted'] %}
        {% do names.update({name: custom_names.get(name) or name}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{#
    To record deletions, dbt stages a union of the query's rows and stored ones, which has already converted both to a
    common type. So the values come from the query itself, and only the keys from what was staged.
#}
{% macro _rows_before_union(table, staged, names) %}
    {% set own = hindsight._own_query() %}
    {% if not own.columns %}
        {{ return(none) }}
    {% endif %}

    {% set keys = hindsight._unique_keys() %}
    {% set staged_keys = [] %}
    {% for _ in keys %}
        {% do staged_keys.append('dbt_unique_key' ~ ('' if config.get('unique_key') is string else '_' ~ loop.index)) %}
    {% endfor %}

    {% set query -%}
        (
            select
                {%- for column in own.columns %}
                keyed.{{ hindsight._quote(column.name) }}{{ ',' if not loop.last }}
                {%- endfor %}
            from (
                select *{% for key in keys %}, {{ key }} as {{ staged_keys[loop.index0] }}{% endfor %}
                from {{ own.query }} as snapshot_query
            ) as keyed
            left join (
                select distinct true as is_new, {{ staged_keys | join(', ') }}
                from {{ staged }} where dbt_change_type = 'insert'
            ) as inserts on {% for key in staged_keys %}keyed.{{ key }} = inserts.{{ key }} and {% endfor %}true
            where inserts.is_new {%- for key in staged_keys %} or keyed.{{ key }} is null{% endfor %}
        )
    {%- endset %}
    {% set deleted_ids = 'select ' ~ names.dbt_scd_id ~ ' from ' ~ staged ~ " where dbt_change_type = 'delete'" %}
    {% set deletions = table ~ ' where ' ~ names.dbt_scd_id ~ ' in (' ~ deleted_ids ~ ')' %}
    {{ return({'query': query, 'columns': own.columns, 'deletions': deletions, 'staged': staged}) }}
{% endmacro %}


{# A deletion is a copy of a stored row. Where the query gives a float, the union makes the copy's number one too. #}
{% macro _count_changed_deletions(comparison, deletions) %}
    {% set copies = [] %}
    {% for column in comparison.suspects %}
        {% set stored = hindsight._parse_type(column.stored_type) %}
        {% set incoming = hindsight._parse_type(column.incoming_type) %}
        {% if stored.family == 'exact' and incoming.family == 'float' and not column.is_refused %}
            {% set misfit = hindsight._misfit(column.value, stored, incoming) %}
            {% do copies.append({'of': column, 'value': column.value, 'misfit': misfit}) %}
        {% endif %}
    {% endfor %}

    {% if copies %}
        {% do comparison.update(deleted=hindsight._count_misfits(copies, deletions)) %}
        {% for copy in copies %}
            {% do copy.of.update(misfits=copy.of.misfits + copy.misfits) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
