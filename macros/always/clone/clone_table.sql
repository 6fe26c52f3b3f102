{% macro clone_table(source=none, destination=none, replace=false, dry_run=false) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('clone_table', kwargs) %}
    {% if flags.WHICH not in ['run', 'build', 'snapshot', 'seed', 'run-operation'] or not hindsight._start_cloning() %}
        {{ return('') }}
    {% endif %}

    {% set options = hindsight._clone_options(replace, dry_run) %}
    {% set from = hindsight._table_names('source', source) %}
    {% set to = hindsight._table_names('destination', destination) %}
    {% set sources = {'by_node': {'table': [from]}, 'schemas': [from], 'is_one_table': true} %}

    {% set is_in_node = model and model.resource_type in ['model', 'snapshot'] %}
    {% set is_own_table = is_in_node and hindsight._clone_destination(model) == to %}
    {% if is_own_table and flags.FULL_REFRESH %}
        {{ return('') }}
    {% elif is_own_table and hindsight._schema_key(from) != hindsight._schema_key(to) %}
        {% do hindsight._require_own_table() %}
    {% endif %}

    {% do hindsight._clone([{'candidates': [from], 'destination': to}], sources, options) %}
    {{ return('') }}
{% endmacro %}


{% macro _require_own_table() %}
    {% set existing = adapter.get_relation(this.database, this.schema, this.identifier) %}
    {% if not (existing and existing.is_table) %}
        {% do hindsight._fail(
            'clone_table cannot make ' ~ model.name ~ "'s own table from a pre-hook,"
            ~ ' because dbt has already chosen to build it from scratch.'
            ~ ' Use on-run-start: "{{ hindsight.clone_selected_models(from_schema=...) }}" instead.'
        ) %}
    {% endif %}
{% endmacro %}
