{# The results that alerts judge, as SQL with the columns of _remembered_columns. #}

{# A query for the environment's results that meet `condition`, and for the recoveries that they imply. #}
{% macro _alert_results(history, condition) %}
    {% set counted = condition ~ ' and ' ~ hindsight._is_evaluated() ~ ' and not is_partial_data' %}
    select
        {%- for name in hindsight._remembered_columns() %}
        {{ hindsight._node_or_event_id() ~ ' as ' if name == 'unique_id' }}{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ hindsight._environment_rows(history, counted) }}
    where status in ('pass', 'success') or not ({{ hindsight._is_old_import() }})
    union all
    {{ hindsight._job_results(history, condition) }}
    union all
    {{ hindsight._ephemeral_results(history, counted) }}
{% endmacro %}


{# A schema change is an event, not a state. Each has an id of its own, so it is told once and never recovers. #}
{% macro _node_or_event_id() -%}
    case
        when is_monitor and generic_name = 'schema_changes' and status in ('warn', 'fail')
            then 'event.' || invocation_id || '.' || unique_id
        else unique_id
    end
{%- endmacro %}


{% macro _is_event(row) %}
    {{ return(row.unique_id[:6] == 'event.') }}
{% endmacro %}


{# What another tool recorded more than a week ago raises no alert. #}
{% macro _is_old_import() -%}
    {%- set week_ago = hindsight._hours_before(hindsight._clock(), 7 * 24) -%}
    imported_from is not null and recorded_at < {{ hindsight._time_literal(week_ago) }}
{%- endmacro %}


{# An ephemeral model has a row only when it does not compile. It has recovered when another model holds its SQL. #}
{% macro _ephemeral_results(history, condition) %}
    {% set parts = hindsight._split_to_rows('other_checksums') %}
    {% set unique_id = dbt.split_part(parts.value, "' '", 1) %}
    {% set values = {'unique_id': unique_id, 'resource_type': "'model'", 'name': dbt.split_part(unique_id, "'.'", 3)} %}
    select {{ hindsight._implied_result(dict(values, executed_at='executed_at')) }}
    from {{ hindsight._environment_rows(history, condition ~ " and other_checksums like '%model.%'") }},
        {{ parts.rows }}
    where {{ parts.value }} like 'model.%'
{% endmacro %}


{# A run that recorded is the recovery of its job's failed run, and of one whose job was not known. #}
{% macro _job_results(history, condition) %}
    {% set job = "case when jobs.is_own then coalesce(job_id, '') else '' end" %}
    {% set prefix = hindsight._text_literal(hindsight._failed_run_id('')) %}
    {% set values = {
        'unique_id': prefix ~ ' || ' ~ job,
        'resource_type': "'run'",
        'name': "coalesce('job ' || nullif(" ~ job ~ ", ''), 'dbt')",
        'executed_at': 'recorded_at',
    } %}
    {% set is_good_run = hindsight._is_invocation_row() ~ ' and not ' ~ hindsight._is_failed_run() %}
    select {{ hindsight._implied_result(values) }}
    from {{ hindsight._environment_rows(history, condition ~ ' and ' ~ is_good_run) }}
    cross join (select true as is_own union all select false as is_own) as jobs
    where jobs.is_own or job_id is not null
{% endmacro %}


{# The select list of a result that no row states: a success, unless `values` say otherwise. #}
{% macro _implied_result(values) %}
    {% set facts = [
        'project_name', 'environment', 'invocation_id', 'run_id', 'job_id', 'run_url', 'recorded_at', 'stored_at',
    ] %}
    {% set known = dict(dict(zip(facts, facts), status="'success'"), **values) %}
    {% set kinds = hindsight._history_columns() %}
    {% set types = hindsight._column_types() %}
    {% set columns = [] %}
    {% for name in hindsight._remembered_columns() %}
        {% do columns.append(known.get(name, 'cast(null as ' ~ types[kinds[name]] ~ ')') ~ ' as ' ~ name) %}
    {% endfor %}
    {{ return(columns | join(', ')) }}
{% endmacro %}


{# broken, unusual, warning, or null. #}
{% macro _trouble() -%}
    case
        when {{ hindsight._is_broken() }} then 'broken'
        when status = 'warn' and {{ hindsight._is_monitor() }} then 'unusual'
        when status = 'warn' then 'warning'
    end
{%- endmacro %}


{#
    When a node ran, or whatever else `column` times, in milliseconds. A machine's clock can be wrong, so it is the
    warehouse's time of the insert, less the time that passed until then. Earlier releases stored no such time.
#}
{% macro _true_order(column='executed_at') -%}
    {{ hindsight._milliseconds('coalesce(stored_at, recorded_at)') }}
    - greatest(({{ dbt.datediff(column, 'recorded_at', 'millisecond') }}), 0)
{%- endmacro %}


{% macro _milliseconds(time) -%}
    ({{ dbt.datediff(hindsight._time_literal('2020-01-01 00:00:00'), time, 'millisecond') }})
{%- endmacro %}
