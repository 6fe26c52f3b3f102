{# A query for each of the source's invocations, with the columns of _source_run_columns. #}
{% macro _source_invocations(origin) %}
    select
        invocation_id,
        case
            when max(project_name) = {{ hindsight._text_literal(origin.project) }}
                then {{ hindsight._text_literal(project_name) }}
            else coalesce(max(project_name), max(likely_project))
        end as project_name,
        coalesce(max(target_name), '') as target_name,
        {%- for name in ['command', 'selection', 'dbt_version', 'run_id', 'job_id', 'run_url', 'git_sha'] %}
        max({{ name }}) as {{ name }},
        {%- endfor %}
        max(arguments_json) as arguments_json,
        max(is_partial_data) is not null as is_partial_data,
        coalesce(min(started_at), min(recorded_at)) as started_at,
        max(recorded_at) as recorded_at
    from ({{ origin.runs | join('\nunion all\n') }}) as run_facts
    group by invocation_id
{% endmacro %}


{#
    `environments`: where the runs of each dbt target go. A run whose target is not stored has the target ''.
    `left_out`: the other runs, as their `project_name`, `target_name` and number of `runs`.
#}
{% macro _source_targets(origin, request) %}
    {% set sql %}
        select project_name, target_name, count(*) as runs
        from ({{ hindsight._source_invocations(origin) }}) as invocations
        where recorded_at is not null
        group by project_name, target_name
        order by project_name, target_name
    {% endset %}
    {% set groups = hindsight._query(sql) %}
    {% set own = groups | selectattr('project_name', 'equalto', project_name) | list %}
    {% if groups and not own %}
        {% set projects = groups | map(attribute='project_name') | select | unique | join(', ') or 'other projects' %}
        {% do hindsight._fail(
            'nothing was imported, because the source has no run of ' ~ project_name ~ ', only of ' ~ projects ~ '.'
            ~ ' Run the import from that project. If that is another name for this one, give it as from_project.'
        ) %}
    {% endif %}

    {% set environments = hindsight._environments_of(own | map(attribute='target_name') | list, request) %}
    {% set left_out = groups | reject('in', own) | list + own | rejectattr('target_name', 'in', environments) | list %}
    {{ return({'environments': environments, 'left_out': left_out}) }}
{% endmacro %}


{# Two targets never share an environment. Runs without a target join the others only if those have just one. #}
{% macro _environments_of(target_names, request) %}
    {% set named = target_names | select | list %}
    {% if (request.from_environment or '') | lower == 'none' %}
        {{ return({'': request.environment or hindsight._environment()}) }}
    {% endif %}

    {% set environments = {} %}
    {% for name in hindsight._chosen_targets(named, request) %}
        {% set is_relabelled = name == target.name and hindsight._environment() not in named %}
        {% set usual = hindsight._environment() if is_relabelled else name %}
        {% do environments.update({name: request.environment or usual}) %}
    {% endfor %}

    {% if not named %}
        {% do environments.update({'': request.environment or hindsight._environment()}) %}
    {% elif named | length == 1 %}
        {% do environments.update({'': environments[named[0]]}) %}
    {% endif %}
    {{ return(environments) }}
{% endmacro %}


{% macro _chosen_targets(named, request) %}
    {% set wanted = request.from_environment or request.environment %}
    {% if not wanted %}
        {{ return(named) }}
    {% endif %}

    {% for name in named | select('equalto', wanted) | list or named if name | lower == wanted | lower %}
        {{ return([name]) }}
    {% endfor %}
    {% if request.from_environment or named | length > 1 %}
        {% set choice = 'Set from_environment to one of: ' ~ named | join(', ') %}
        {% set cure = choice if named else 'It stores no targets, so leave out from_environment' %}
        {% do hindsight._fail(
            'nothing was imported, because no run in the source has the target "' ~ wanted ~ '". ' ~ cure ~ '.'
        ) %}
    {% endif %}
    {{ return(named) }}
{% endmacro %}


{# SQL for the environment of an invocation, or null if it is left out. #}
{% macro _environment_of_target(targets) -%}
    case
        {%- for name, environment in targets.environments.items() %}
        when {{ hindsight._in_project() }} and target_name = {{ hindsight._text_literal(name) }}
            then {{ hindsight._text_literal(environment) }}
        {%- endfor %}
    end
{%- endmacro %}
