{# Production's history knows each exact relation, whatever the project's naming rules. #}
{% macro _recorded_sources(nodes, schema, database, from_environment) %}
    {% set place = {
        'database': database or hindsight._database_name(target.get('database')),
        'schema': schema,
        'identifier': 'hindsight_results',
    } %}
    {% set listed = hindsight._find_table(place) %}
    {% set history = hindsight._exact_table(listed) if listed else none %}
    {% set environment = hindsight._production_environment(history, place, from_environment) %}
    {% if environment is none %}
        {{ return({'is_refused': true}) }}
    {% endif %}

    {% set recorded = hindsight._recorded_relations(history, environment) %}
    {# An attached file can go by another name than the one that production recorded. #}
    {% if database and recorded.values() | map(attribute='database') | unique | list | length == 1 %}
        {% for names in recorded.values() %}
            {% do names.update({'database': database}) %}
        {% endfor %}
    {% endif %}

    {% set by_node = {} %}
    {% for node in nodes %}
        {% do by_node.update({node.unique_id: [recorded[node.unique_id]] if node.unique_id in recorded else []}) %}
    {% endfor %}
    {{ return({'by_node': by_node, 'schemas': recorded.values() | list + [listed]}) }}
{% endmacro %}


{# Production's label in that history. It is never guessed. None if a hook must go on without cloning. #}
{% macro _production_environment(history, place, from_environment) %}
    {% set known = hindsight._recorded_environments(history) if history else [] %}
    {% set wanted = hindsight._read_text('from_environment', from_environment) %}
    {% if known and wanted %}
        {{ return(hindsight._pick_environment(known, wanted, 'from_environment').environment) }}
    {% elif known | length == 1 %}
        {{ return(known[0].environment) }}
    {% endif %}

    {% if known %}
        {% set reason = "that history holds several environments. Set from_environment to production's: "
            ~ known | map(attribute='environment') | join(', ') ~ '.' %}
    {% else %}
        {% set reason = 'from_history found no history of ' ~ project_name
            ~ ' in ' ~ hindsight._schema_text(place) ~ '.'
            ~ " Give the schema that holds production's hindsight_results, such as analytics_hindsight." %}
    {% endif %}

    {# A hook in production itself must not fail the very run that would start its history. #}
    {% set staging = hindsight._staging_node() %}
    {% if not staging or hindsight._schema_key(staging) != hindsight._schema_key(place) %}
        {% do hindsight._fail(reason) %}
    {% endif %}
    {% do hindsight._refuse_clone(reason) %}
    {{ return(none) }}
{% endmacro %}


{# For each node, the names under which it was last built. #}
{% macro _recorded_relations(history, environment) %}
    {% set sql %}
        select unique_id, relation_name
        from (
            select
                unique_id,
                relation_name,
                row_number() over (partition by unique_id order by {{ hindsight._newest_first() }}) as recency
            from {{ history }}
            where {{ hindsight._in_environment(environment) }}
                and relation_name is not null
                and {{ hindsight._is_evaluated() }}
                and not {{ hindsight._is_broken() }}
        ) as builds
        where recency = 1
    {% endset %}

    {% set recorded = {} %}
    {% for row in hindsight._query(sql) %}
        {% set names = hindsight._table_names('the recorded relation_name', row.relation_name) %}
        {% do recorded.update({row.unique_id: names}) %}
    {% endfor %}
    {{ return(recorded) }}
{% endmacro %}
