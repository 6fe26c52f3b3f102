{# The results that alerts judge, as SQL with the columns of _remembered_columns. #}

{# A query for the environment's counted results that meet `condition`. #}
{% macro _alert_results(history, condition) %}
    {% set columns = hindsight._remembered_columns() %}
    {% set counted = condition ~ ' and ' ~ hindsight._is_counted_run() %}
    select {{ columns | join(', ') }} from {{ hindsight._environment_rows(history, counted) }}
    union all
    {{ hindsight._job_results(history, condition) }}
{% endmacro %}


{# A run that recorded is the recovery of its job's failed run, and of one whose job was not known. #}
{% macro _job_results(history, condition) %}
    {% set job = "case when jobs.is_own then coalesce(job_id, '') else '' end" %}
    {% set prefix = hindsight._text_literal(hindsight._failed_run_id('')) %}
    {% set values = {
        'unique_id': prefix ~ ' || ' ~ job,
        'resource_type': "'run'",
        'name': "coalesce('job ' || nullif(" ~ job ~ ", ''), 'dbt')",
        'status': "'success'",
        'executed_at': 'recorded_at',
    } %}
    {% for name in ['project_name', 'environment', 'invocation_id', 'run_id', 'job_id', 'run_url'] %}
        {% do values.update({name: name}) %}
    {% endfor %}
    {% do values.update(recorded_at='recorded_at', stored_at='stored_at') %}

    {% set is_good_run = hindsight._is_invocation_row() ~ ' and not ' ~ hindsight._is_failed_run() %}
    select {{ hindsight._select_list(values) }}
    from {{ hindsight._environment_rows(history, condition ~ ' and ' ~ is_good_run) }}
    cross join (select true as is_own union all select false as is_own) as jobs
    where jobs.is_own or job_id is not null
{% endmacro %}


{# All remembered columns: those in `values` as their SQL, and the rest null. #}
{% macro _select_list(values) %}
    {% set kinds = hindsight._history_columns() %}
    {% set types = hindsight._column_types() %}
    {% set columns = [] %}
    {% for name in hindsight._remembered_columns() %}
        {% do columns.append(values.get(name, 'cast(null as ' ~ types[kinds[name]] ~ ')') ~ ' as ' ~ name) %}
    {% endfor %}
    {{ return(columns | join(', ')) }}
{% endmacro %}


{# broken, warning, or null. #}
{% macro _trouble() -%}
    case when {{ hindsight._is_broken() }} then 'broken' when status = 'warn' then 'warning' end
{%- endmacro %}


{#
    A number that grows with the time at which a node ran. A machine's clock can be wrong, so it is the warehouse's
    time of the insert, less the time from the node's start to that insert. Earlier releases stored no such time.
#}
{% macro _true_order() -%}
    {%- set origin = hindsight._time_literal('2020-01-01 00:00:00') -%}
    ({{ dbt.datediff(origin, 'coalesce(stored_at, recorded_at)', 'millisecond') }})
    - greatest(({{ dbt.datediff('executed_at', 'recorded_at', 'millisecond') }}), 0)
{%- endmacro %}
