{# Which models are compared. Snapshots count as models here. #}

{% macro _comparable_nodes() %}
    {{ return(hindsight._buildable_nodes() | rejectattr('resource_type', 'equalto', 'seed') | list) }}
{% endmacro %}


{# Those of the latest job run that had any, since `dbt test` often comes between the build and this. #}
{% macro _latest_job_models(builds) %}
    {% set results = builds.values() | selectattr('resource_type', 'in', ['model', 'snapshot']) | list %}
    {% set latest = results | selectattr('run_id', 'equalto', results[0].run_id) if results else [] %}
    {% set unique_ids = latest | map(attribute='unique_id') | list %}
    {{ return(hindsight._comparable_nodes() | selectattr('unique_id', 'in', unique_ids) | list) }}
{% endmacro %}


{# The names of the edited models that are not among `nodes`. #}
{% macro _other_edits(nodes, production) %}
    {% set unique_ids = nodes | map(attribute='unique_id') | list %}
    {% set names = [] %}
    {% for node in hindsight._comparable_nodes() if node.unique_id not in unique_ids %}
        {% do names.append(hindsight._short_name(node.unique_id)) if hindsight._is_edited(node.unique_id, production) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
