{# The columns that a model keeps out of its merge's update are written for new rows alone. So only those count. #}
{% macro _recount_unmerged_columns(table, incoming, suspects) %}
    {% set keys = hindsight._unique_keys() %}
    {% set conditions = hindsight._warehouse('merge_conditions')() if keys else none %}
    {% if conditions is none %}
        {{ return(none) }}
    {% endif %}

    {% set updated = hindsight._plain_names(config.get('merge_update_columns') or []) %}
    {% set excluded = hindsight._plain_names(config.get('merge_exclude_columns') or []) %}
    {% set unmerged = [] %}
    {% for column in suspects if column.misfits %}
        {% set name = column.name | lower %}
        {% if name in hindsight._plain_names(keys) %}
            {# Matching on such a key could raise an error. #}
            {{ return(none) }}
        {% elif not column.is_refused and (name not in updated if updated else name in excluded) %}
            {% do unmerged.append(column) %}
        {% endif %}
    {% endfor %}
    {% if unmerged %}
        {% do hindsight._count_misfits(unmerged, hindsight._unmatched_rows(table, incoming, keys, conditions)) %}
    {% endif %}
{% endmacro %}


{% macro _plain_names(names) %}
    {{ return(names | map('trim') | map('lower') | map('replace', '"', '') | map('replace', '`', '') | list) }}
{% endmacro %}


{# The aliases are those of dbt's merge, since the model's predicates use them. #}
{% macro _unmatched_rows(table, incoming, keys, conditions) %}
    {% set predicates = config.get('predicates') or config.get('incremental_predicates') or [] %}
    {% set matches = conditions + ([predicates] if predicates is string else predicates | list) %}
    {% for key in keys %}
        {% do matches.append('DBT_INTERNAL_SOURCE.' ~ key ~ ' = DBT_INTERNAL_DEST.' ~ key) %}
    {% endfor %}
    {{ incoming.query or incoming.relation.render() }} as DBT_INTERNAL_SOURCE
    where not exists (select 1 from {{ table }} as DBT_INTERNAL_DEST where ({{ matches | join('\n) and (') }}))
{% endmacro %}
