{#
    A `past` is one environment's 30 days before an invocation, as `rows`: a from-clause item with its filter.
    `history` has a `table` and its `catalog_entry`.
#}
{% macro _past(history, environment, invocation) %}
    {% set month_ago = hindsight._hours_before(invocation.recorded_at, 30 * 24) %}
    {% set rows %}
        {{ hindsight._history_rows(history.table, history.catalog_entry) }}
        where {{ hindsight._in_environment(environment) }}
            and {{ hindsight._executed_between(month_ago, invocation) }}
            and recorded_at < {{ hindsight._time_literal(invocation.recorded_at) }}
    {% endset %}
    {{ return({'rows': rows}) }}
{% endmacro %}


{# By unique id, for the causes that ran in that past: their last result, their last good one, and `broken_since`. #}
{% macro _recent_states(causes, past) %}
    {% set of_last_pass = ['git_sha', 'imported_from', 'severity', 'warn_if', 'error_if'] %}
    {% set sql %}
        with
        runs as (
            select
                unique_id, executed_at, recorded_at, invocation_id, status, failures, {{ of_last_pass | join(', ') }},
                {{ hindsight._is_broken() }} as is_broken
            from {{ past.rows }}
                and {{ hindsight._may_be_one_of(causes | map(attribute='unique_id') | list) }}
                and {{ hindsight._is_counted_run() }}
        ),
        ordered_runs as (
            select
                *,
                {{ hindsight._run_position('unique_id') }},
                row_number() over (partition by unique_id, is_broken order by {{ hindsight._run_order('desc') }})
                    as recency
            from runs
        )
        select
            unique_id,
            {{ hindsight._broken_since() }} as broken_since,
            max(case when run_number = run_count then status end) as status,
            max(case when run_number = run_count then failures end) as failures,
            {% for column in of_last_pass -%}
            max(case when not is_broken and recency = 1 then {{ column }} end) as passed_{{ column }},
            {% endfor -%}
            max(case when not is_broken and recency = 1 then executed_at end) as passed_at,
            max(case when not is_broken and recency = 1 then recorded_at end) as passed_recorded_at
        from ordered_runs
        group by unique_id
    {% endset %}
    {% set states = hindsight._query(sql) %}
    {{ return(dict(zip(states | map(attribute='unique_id') | list, states))) }}
{% endmacro %}


{# Gives each cause that has results its `age`: "new", or "broken since ...". #}
{% macro _add_ages(causes, states) %}
    {% for cause in causes if not cause.get('is_inferred') and cause['resource_type'] != 'run' %}
        {% set state = states.get(cause['unique_id']) %}
        {% set was_broken = state and state.broken_since %}
        {% do cause.update({'age': 'broken ' ~ hindsight._since_text(state) if was_broken else 'new'}) %}
    {% endfor %}
{% endmacro %}


{% macro _since_text(state) %}
    {{ return('since ' ~ hindsight._minute_text(state.broken_since) ~ ('' if state.passed_at else ' or earlier')) }}
{% endmacro %}
