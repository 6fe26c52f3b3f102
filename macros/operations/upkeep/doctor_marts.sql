{% macro _check_marts() %}
    {% set models = hindsight._built_models() %}
    {% if not models or not hindsight._can_read_history() %}
        {{ return([]) }}
    {% endif %}

    {% set groups = {'disabled': hindsight._disabled_marts(hindsight._mart_names())} %}
    {% for built in models %}
        {% set problem = hindsight._problem_with_mart(built.node, built.relation) %}
        {% do groups.setdefault(problem, []).append(built.name) %}
    {% endfor %}
    {% if groups.get('missing', []) | length == models | length %}
        {% do groups.update({'missing': ['all marts']}) %}
    {% endif %}

    {% set rebuild = hindsight._marts_command() %}
    {% set as_views = 'in dbt_project.yml, models: {hindsight: {+materialized: hindsight_view}}' %}
    {% set findings = [] %}
    {% for group, text, cure in [
        ('disabled', 'Disabled: ', 'remove their +enabled: false.'),
        ('missing', 'Not built: ', rebuild),
        ('outdated', 'Built by an earlier version of the package: ', rebuild),
        ('astray', 'Reading a table or view that has been renamed: ', rebuild),
        ('foreign', 'Another table or view has the name of: ', 'give these models another +alias.'),
        ('table', 'Built as tables, so a run behind: ', as_views),
        ('remade', 'Dropped and made again on every build, along with any views on them: ', as_views),
    ] if groups.get(group) %}
        {% do findings.append(hindsight._finding('note', text ~ groups[group] | join(', ') ~ '.', cure)) %}
    {% endfor %}
    {{ return(findings or [hindsight._finding('ok', 'The marts are built, as views.')]) }}
{% endmacro %}


{% macro _problem_with_mart(node, relation) %}
    {% if not relation %}
        {{ return('missing') }}
    {% elif node.config.materialized == 'view' %}
        {{ return('remade') }}
    {% elif node.config.materialized != 'hindsight_view' %}
        {{ return('table') }}
    {% endif %}

    {% set listed = hindsight._listed_view(relation) %}
    {% set stamp = hindsight._read_stamp(listed.definition) if listed else none %}
    {% if stamp and stamp.revision >= hindsight._view_revision() %}
        {{ return('astray' if hindsight._reads_renamed_relation(listed, node) else 'nothing') }}
    {% endif %}
    {{ return('foreign' if hindsight._why_not_ours(relation, node) else 'outdated') }}
{% endmacro %}


{# What the marts, being models, mean for the rest of the project. #}
{% macro _check_neighbours() %}
    {% set findings = [] %}
    {% if not hindsight._staging_node() %}
        {{ return(findings) }}
    {% endif %}

    {% set aliases = hindsight._built_models() | map(attribute='node.alias') | map('lower') | list %}
    {% for node in hindsight._buildable_nodes() if node.alias | lower in aliases %}
        {% do findings.append(hindsight._finding(
            'note',
            node.unique_id ~ " has a mart's name. dbt will not parse in a target that builds both in one schema.",
            'in dbt_project.yml, models: {hindsight: {marts: {'
                ~ node.alias | lower ~ ': {+alias: hindsight_' ~ node.alias | lower ~ '}}}}'
        )) %}
    {% endfor %}

    {% if env_var('DBT_CLOUD_INVOCATION_CONTEXT', '') or env_var('DBT_CLOUD_PROJECT_ID', '') %}
        {% do findings.append(hindsight._finding(
            'note', "dbt Cloud bills the package's " ~ aliases | length ~ ' models in every job that selects them.',
            'add --exclude package:hindsight to your jobs, and build them only after an upgrade.'
        )) %}
    {% endif %}

    {% set has_evaluator = 'model.dbt_project_evaluator.' in graph.nodes.keys() | join(' ') %}
    {% if has_evaluator and not hindsight._is_excluded_from_evaluator() %}
        {% do findings.append(hindsight._finding(
            'note', "dbt-project-evaluator judges the package's models as if they were yours.",
            'in dbt_project.yml, vars: {exclude_packages: [hindsight]}'
        )) %}
    {% endif %}
    {{ return(findings) }}
{% endmacro %}


{% macro _is_excluded_from_evaluator() %}
    {% set scoped = (hindsight._project_vars() or {}).get('dbt_project_evaluator') %}
    {% set excluded = (scoped or {}).get('exclude_packages') or var('exclude_packages', []) %}
    {{ return('hindsight' in excluded or 'all' in excluded) }}
{% endmacro %}


{% macro _mart_names() %}
    {{ return([
        'failure_causes', 'model_health', 'model_history', 'model_incidents', 'run_history',
        'test_history', 'test_incidents', 'test_success_daily', 'test_success_rates',
    ]) }}
{% endmacro %}


{# Those of `names` that the project has disabled. #}
{% macro _disabled_marts(names) %}
    {% set disabled = [] %}
    {% for name in names if 'model.hindsight.' ~ name not in graph.nodes %}
        {% do disabled.append(name) %}
    {% endfor %}
    {{ return(disabled) }}
{% endmacro %}


{# The package's models, each with its `node`, and its `relation` in the warehouse, or none where it is not built. #}
{% macro _built_models() %}
    {% set models = [] %}
    {% for unique_id in graph.nodes.keys() | sort if unique_id.startswith('model.hindsight.') %}
        {% set node = graph.nodes[unique_id] %}
        {% if node.config.materialized != 'ephemeral' %}
            {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
            {% do models.append({'name': node.name, 'node': node, 'relation': relation}) %}
        {% endif %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}
