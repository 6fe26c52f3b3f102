{#
    A query for _deadline_days from about `start` until `time`, by the history's rows that are `known`. The last run
    before `start` says which deadlines held then. None if the project has no deadline now.
#}
{% macro _deadline_days_since(history, start, time, known='true') %}
    {% if history.latest.has_no_deadlines %}
        {{ return(none) }}
    {% endif %}

    {# A day in the deadline's zone can begin a day earlier. #}
    {% set earliest = hindsight._hours_before(start, 48) %}
    {% set is_recent = 'executed_at >= ' ~ hindsight._time_literal(earliest) %}
    {% set is_run = hindsight._is_recorded_run() ~ ' and not is_partial_data and imported_from is null and ' ~ known %}
    {% set is_earlier = is_run ~ ' and executed_at < ' ~ hindsight._time_literal(earliest) %}
    {% set before = hindsight._recent_invocation(history, earliest, is_earlier) %}
    {% set is_needed = '(' ~ is_recent ~ (' or ' ~ hindsight._is_of_invocation(before) if before else '') ~ ')' %}
    {% set runs = hindsight._environment_rows(history, is_run ~ ' and ' ~ is_needed) %}
    {% set results = hindsight._environment_rows(history, is_recent ~ ' and ' ~ known) %}
    select * from ({{ hindsight._deadline_days(runs, results, hindsight._time_literal(time)) }}) as deadline_days
    where due_second >= {{ hindsight._seconds_of(start) }}
{% endmacro %}
