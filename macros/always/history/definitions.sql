{#
    What the words of the marts mean, as SQL over the history table's columns.
    They are macros because triage, alerts and prune must agree with the marts where no mart is built.
#}

{% macro _outcome() -%}
    case
        when status in ('pass', 'success') then 'pass'
        when status = 'warn' then 'warn'
        when status = 'fail' or (status = 'error' and resource_type = 'source') then 'fail'
        when status in ('error', 'runtime error', 'partial success') then 'error'
        else 'skipped'
    end
{%- endmacro %}


{% macro _broken_statuses() %}
    {{ return(['fail', 'error', 'runtime error', 'partial success']) }}
{% endmacro %}


{% macro _is_broken() -%}
    status in ('{{ hindsight._broken_statuses() | join("', '") }}')
{%- endmacro %}


{% macro _is_evaluated() -%}
    status in ('{{ (['pass', 'success', 'warn'] + hindsight._broken_statuses()) | join("', '") }}')
{%- endmacro %}


{# Whether a result counts towards rates and incidents. #}
{% macro _is_counted_run() -%}
    {{ hindsight._is_evaluated() }} and not is_partial_data and is_inferred is null
{%- endmacro %}


{% macro _is_test() -%}
    resource_type in ('test', 'unit_test', 'source')
{%- endmacro %}


{% macro _is_model() -%}
    resource_type in ('model', 'seed', 'snapshot')
{%- endmacro %}


{# Whether a result makes the model that it tests count as tested. #}
{% macro _is_coverage() -%}
    {{ hindsight._is_test() }} and {{ hindsight._is_evaluated() }}
        and not is_partial_data and executed_at >= {{ hindsight._days_ago(30) }}
{%- endmacro %}


{# One row of each invocation stands for it, and holds its result count and its graph. #}
{% macro _is_invocation_row() -%}
    result_count is not null
{%- endmacro %}


{# The row for a failure outside any node: a failed hook, or a run that died before it could record. #}
{% macro _is_failed_run() -%}
    resource_type = 'run'
{%- endmacro %}


{# The row of an invocation that has results of nodes, and so a graph. #}
{% macro _is_recorded_run() -%}
    {{ hindsight._is_invocation_row() }} and not ({{ hindsight._is_failed_run() }} and result_count = 1)
{%- endmacro %}


{# Each job's failed runs are results of one node. #}
{% macro _failed_run_id(job_id) %}
    {{ return('run.' ~ hindsight._project() ~ '.' ~ job_id) }}
{% endmacro %}


{% macro _job_name(job_id) %}
    {{ return('job ' ~ job_id if job_id else 'dbt') }}
{% endmacro %}


{# The project whose history is read. #}
{% macro _project() %}
    {{ return(hindsight._state('project').get('name') or project_name) }}
{% endmacro %}


{% macro _in_project() -%}
    project_name = {{ hindsight._text_literal(hindsight._project()) }}
{%- endmacro %}


{% macro _in_environment(environment) -%}
    {{ hindsight._in_project() }} and environment = {{ hindsight._text_literal(environment) }}
{%- endmacro %}


{# Null where there is nothing to divide by. A float, because some warehouses round a division of exact numbers. #}
{% macro _ratio(part, whole) -%}
    cast({{ part }} as {{ hindsight._column_types().float }}) / nullif({{ whole }}, 0)
{%- endmacro %}


{# What people call the node of a stored row. A model's versions and a source's table have more than their name. #}
{% macro _display_name(row) %}
    {% if row.resource_type in ['test', 'unit_test'] %}
        {{ return(row.name) }}
    {% endif %}
    {{ return(row.model_name or row.source_name or row.name) }}
{% endmacro %}


{# The same, with what a test is on, unless its name says so. Tests of different models can share a name. #}
{% macro _cause_name(row) %}
    {% set name = hindsight._display_name(row) %}
    {% set subject = row.model_name or row.source_name %}
    {% set words = ('_' ~ name ~ '_') | replace('.', '_') %}
    {% set is_named = not subject or ('_' ~ subject ~ '_') | replace('.', '_') in words %}
    {{ return(name if is_named else name ~ ' on ' ~ subject) }}
{% endmacro %}
