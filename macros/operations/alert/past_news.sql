{# The news of one run, or of a window of time. It comes from the history alone, and nothing is remembered. #}
{% macro _past_news(history, request) %}
    {% set run = hindsight._latest_invocation(history, 'run_id', request.run_id) if history.latest else none %}
    {% if request.run_id and not run %}
        {% do hindsight._fail(
            'the environment ' ~ history.environment ~ ' has no run "' ~ request.run_id ~ '".'
            ~ ' See run_history for valid ids.'
        ) %}
    {% elif not run %}
        {{ return(hindsight._as_news([])) }}
    {% endif %}

    {% set states = hindsight._states_after_run(history, run, request) if request.run_id
        else hindsight._states_after_window(history, request) %}
    {{ return(hindsight._as_news(hindsight._news_items(states))) }}
{% endmacro %}


{% macro _states_after_window(history, request) %}
    {% set window = request.window %}
    {% set stored_before = hindsight._stored_time() ~ ' < ' %}
    {% set moments = hindsight._two_moments(history, window.since, [
        {'known': stored_before ~ hindsight._time_literal(window.since), 'time': window.since},
        {
            'known': stored_before ~ hindsight._time_literal(window.until) if window.until else 'true',
            'time': window.until or hindsight._clock(),
        },
    ]) %}
    {% set before = hindsight._alert_states(history, moments[0], {}, request)
        + hindsight._silence_states(history, moments[0], {}, request.silence_hours) %}
    {{ return(hindsight._states_since(history, moments[1], before, request, window.since)) }}
{% endmacro %}


{# What the run's results, retries included, did to the states before its first. It reports every silent job. #}
{% macro _states_after_run(history, run, request) %}
    {% set is_of_run = 'run_id = ' ~ hindsight._text_literal(run.run_id) %}
    {% set is_recent = hindsight._recorded_since(hindsight._hours_before(run.recorded_at, 7 * 24)) %}
    {% set sql %}
        select min({{ hindsight._stored_time() }}) as first_stored, min(recorded_at) as first_recorded
        from {{ hindsight._environment_rows(history, is_of_run ~ ' and ' ~ is_recent) }}
    {% endset %}
    {% set span = hindsight._query(sql)[0] %}
    {% set is_earlier = hindsight._stored_time() ~ ' < ' ~ hindsight._time_literal(span.first_stored) %}
    {% set is_known_after = '(' ~ is_earlier ~ ' or ' ~ is_of_run ~ ')' %}
    {% set moments = hindsight._two_moments(history, span.first_recorded, [
        {'known': is_earlier, 'time': hindsight._time_text(span.first_recorded), 'is_of_run': true},
        {'known': is_known_after, 'time': hindsight._time_text(run.recorded_at), 'is_of_run': true},
    ]) %}

    {% set before = hindsight._alert_states(history, moments[0], {}, request) %}
    {% set states = hindsight._states_since(history, moments[1], before, dict(request, silence_hours=none)) %}
    {% set now = {'time': hindsight._clock(), 'memory': {}} %}
    {% for silence in hindsight._silence_states(history, now, {}, request.silence_hours) if silence.concern %}
        {% do states.append(dict(silence, change='silent', run_id=run.run_id)) %}
    {% endfor %}
    {{ return(states | selectattr('run_id', 'in', [run.run_id, none]) | list) }}
{% endmacro %}


{# As for a channel that had been alerted to all of `earlier_states` at `time`, or else at each one's own. #}
{% macro _states_since(history, moment, earlier_states, request, time=none) %}
    {% set before = {} %}
    {% for state in earlier_states if state.concern and hindsight._is_for_channel(state, request) %}
        {% do before.update({state.unique_id: dict(
            state,
            last_alerted=hindsight._followed_concern(state, request),
            last_alerted_at=time,
            last_alerted_failures=state.get('failures'),
            last_alerted_owners=hindsight._new_owners(state, {}) | join(','),
            was_muted=hindsight._is_muted(state, time or hindsight._time_text(state.recorded_at))
        )}) %}
    {% endfor %}
    {{ return(hindsight._compare_states(history, moment, before, request) | selectattr('change') | list) }}
{% endmacro %}


{# Completes both moments. They read the days before `start`, and all time for what has no earlier result in those. #}
{% macro _two_moments(history, start, moments) %}
    {% set is_recent = 'executed_at >= ' ~ hindsight._time_literal(hindsight._days_before_call(start, 2)) %}
    {% set earlier = hindsight._count_where(moments[0].known ~ ' and ' ~ hindsight._is_counted_run()) %}
    {% set sql %}
        select unique_id, min(earlier_runs) as earlier_runs
        from (
            select
                unique_id,
                {{ earlier }} over (partition by unique_id) as earlier_results,
                {{ hindsight._count_where(moments[0].known) }} over (partition by job_id) as earlier_runs
            from {{ hindsight._environment_rows(history, is_recent ~ ' and ' ~ moments[1].known) }}
        ) as results
        where earlier_results = 0 or earlier_runs = 0
        group by unique_id
    {% endset %}
    {% set rare = hindsight._query(sql) %}
    {% set is_needed = [
        is_recent,
        hindsight._may_be_one_of(rare | map(attribute='unique_id') | list),
        hindsight._is_invocation_row() if rare | rejectattr('earlier_runs') | list else 'false',
    ] | join(' or ') %}

    {% for moment in moments %}
        {% do moment.update(unseen=moment.known ~ ' and (' ~ is_needed ~ ')', start=start, memory={}) %}
    {% endfor %}
    {{ return(moments) }}
{% endmacro %}
