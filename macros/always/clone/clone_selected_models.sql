{% macro clone_selected_models(
    from_schema=none, schema_map=none, from_history=none, from_database=none, from_environment=none, replace=false
) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('clone_selected_models', kwargs) %}
    {% if flags.WHICH not in ['run', 'build', 'snapshot'] or flags.FULL_REFRESH or not hindsight._start_cloning() %}
        {{ return('') }}
    {% endif %}

    {% set options = dict(hindsight._clone_options(replace), is_brief=true) %}
    {% set nodes = hindsight._buildable_nodes() %}
    {% set wanted = hindsight._clonable(nodes) | selectattr('unique_id', 'in', selected_resources) | list %}
    {% if not wanted %}
        {{ return('') }}
    {% endif %}

    {% set given_sources = hindsight._clone_sources(
        nodes, from_schema, schema_map, from_history, from_database, from_environment
    ) %}
    {% set sources = given_sources or hindsight._deferred_sources(nodes) %}
    {% if not sources %}
        {% do hindsight._say(
            'nothing was cloned, because there is no source.'
            ~ ' Pass --defer --state, or give clone_selected_models a from_schema.'
        ) %}
    {% elif not sources.get('is_refused') %}
        {% do hindsight._clone(hindsight._node_copies(wanted, sources), sources, options) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}
