{# The news of one run, or of a window of time. It comes from the history alone, and nothing is remembered. #}
{% macro _past_news(history, request) %}
    {% if request.run_id and not history.latest %}
        {% do hindsight._fail('no run is recorded in ' ~ history.table ~ ', so "' ~ request.run_id ~ '" is unknown.') %}
    {% endif %}

    {% set scope = hindsight._alert_scope(history, request.run_id, request.window) if history.latest else none %}
    {% set rows = hindsight._changed_rows(history, scope, request) if scope else [] %}
    {% set hours = request.silence_hours %}
    {{ return({
        'changes': hindsight._described_changes(rows),
        'silent_jobs': hindsight._silent_jobs(history, hours, request.window) if hours else [],
    }) }}
{% endmacro %}


{# Conditions for the `rows` that can be news, and for those that were `known` by then; and about when they `start`. #}
{% macro _alert_scope(history, run_id, window) %}
    {% if window %}
        {{ return({
            'rows': 'recorded_at >= ' ~ hindsight._time_literal(window.since),
            'known': 'recorded_at < ' ~ hindsight._time_literal(window.until),
            'start': window.since,
        }) }}
    {% endif %}

    {% set invocation = hindsight._latest_invocation(history, 'run_id', run_id) %}
    {% if not invocation %}
        {% do hindsight._fail(
            'the environment ' ~ history.environment ~ ' has no run "' ~ run_id ~ '". See run_history for valid ids.'
        ) %}
    {% endif %}
    {{ return({
        'rows': 'run_id = ' ~ hindsight._text_literal(invocation.run_id),
        'known': 'recorded_at <= ' ~ hindsight._time_literal(invocation.recorded_at),
        'start': invocation.recorded_at,
    }) }}
{% endmacro %}


{# A row for each time that a node's state changed within `scope`, with its `change`. #}
{% macro _changed_rows(history, scope, request) %}
    {% set changed = [] %}
    {% set rows = hindsight._query(hindsight._large_query(hindsight._changes_sql(history, scope))) %}
    {% for row in rows if hindsight._is_for_channel(row, request) %}
        {% set is_muted = hindsight._is_muted(row, hindsight._time_text(row.recorded_at)) %}
        {% set told = none if row.was_muted and row.trouble == row.earlier_trouble else row.earlier_trouble %}
        {% set change = hindsight._change_kind(told, row, request.include_warnings) %}
        {% if change and not (is_muted and change not in ['recovered', 'downgraded']) %}
            {% do changed.append(dict(row, change=change)) %}
        {% endif %}
    {% endfor %}
    {{ return(changed) }}
{% endmacro %}


{# Recent days, and all time for the nodes in scope that have no earlier result in those days. #}
{% macro _lookback(history, scope) %}
    {% set start = hindsight._hours_before(scope.start, (hindsight._longest_run_days() + 2) * 24) %}
    {% set is_recent = scope.known ~ ' and executed_at >= ' ~ hindsight._time_literal(start) %}
    {% set sql %}
        select unique_id
        from ({{ hindsight._alert_results(history, is_recent) }}) as results
        group by unique_id
        having min(case when {{ scope.rows }} then 1 else 0 end) = 1
    {% endset %}
    {% set rare_ids = hindsight._query(sql) | map(attribute='unique_id') | list %}
    {% if not rare_ids %}
        {{ return(is_recent) }}
    {% endif %}
    {{ return('(' ~ is_recent ~ ' or ' ~ scope.known ~ ' and ' ~ hindsight._may_be_one_of(rare_ids) ~ ')') }}
{% endmacro %}


{#
    Unlike an incident, news takes rows in the order in which they were recorded, so that what an earlier poll said
    never changes. A result that arrives after a newer one is no news. Of a run's several results for one node
    (a retry) only the last counts, against the state before the first.
#}
{% macro _changes_sql(history, scope) %}
    {%- set as_recorded = 'partition by unique_id order by recorded_at, invocation_id' %}
    with
    results as (
        select
            *,
            {{ scope.rows }} as is_in_scope,
            {{ hindsight._trouble() }} as trouble,
            {{ hindsight._true_order() }} as true_order
        from (
            {{ hindsight._alert_results(history, hindsight._lookback(history, scope)) }}
            union all
            {{ hindsight._size_results(history, scope.known, scope.start) }}
            union all
            {{ hindsight._size_results(history, scope.known ~ ' and not ' ~ scope.rows, scope.start) }}
        ) as results
    ),
    known as (
        select *, max(true_order) over ({{ as_recorded }} rows unbounded preceding) as newest_order from results
    ),
    attempts as (
        select
            *,
            row_number() over (
                partition by unique_id, run_id, is_in_scope order by recorded_at desc, invocation_id desc
            ) as recency,
            count(case when is_in_scope then 1 end) over ({{ as_recorded }} rows unbounded preceding) as in_scope_so_far
        from known
        where true_order = newest_order
    ),
    states as (
        select
            *,
            lag(trouble) over ({{ as_recorded }}) as earlier_trouble,
            lag(muted_until >= recorded_at) over ({{ as_recorded }}) as was_muted,
            {{ hindsight._resolution_of_run('unique_id', 'recorded_at, invocation_id') }} as resolution
        from attempts
        where (is_in_scope and recency = 1) or in_scope_so_far = 0
    )
    select * from states
    where is_in_scope and (coalesce(trouble, '') != coalesce(earlier_trouble, '') or was_muted)
    order by recorded_at, coalesce(trouble, 'z'), unique_id
{% endmacro %}
