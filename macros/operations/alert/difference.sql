{#
    All news is the difference between two sets of states. `before` has, by unique id, what a channel knew: the concern
    that it was `last_alerted` to, with its time, failures and affected owners, and whether that `was_muted`. It comes
    from a memory, or from an earlier moment.
    Returns the states at `moment`, most urgent first, each with its `change` and with what the channel knows after it.
#}
{% macro _compare_states(history, moment, before, request) %}
    {% set states = hindsight._alert_states(history, moment, before, request) if history.latest else [] %}
    {% do states.extend(hindsight._silence_states(history, moment, before, request.silence_hours)) %}

    {# Without newer evidence, a silence goes on. #}
    {% set present_ids = states | map(attribute='unique_id') | list %}
    {% for last in before.values() if last.resource_type == 'job' and last.unique_id not in present_ids %}
        {% do states.append(dict(last, concern=last.last_alerted)) %}
    {% endfor %}

    {% set concerns = ['broken', 'blocked', 'silent', 'late', 'was_late', 'unusual', 'warning', none] %}
    {% for state in states %}
        {% set last = hindsight._what_was_known(state, before, moment.memory) %}
        {% do state.update(hindsight._judge(state, last, request, moment.time)) %}
        {% do state.update(
            urgency=concerns.index(state.concern),
            blocked=(state.blocked_count or 0) | int,
            name_and_time=hindsight._node_id(state) ~ ' ' ~ hindsight._time_text(state.recorded_at)
        ) %}
    {% endfor %}
    {% set by_name = states | sort(attribute='name_and_time') %}
    {{ return(by_name | sort(attribute='blocked', reverse=true) | sort(attribute='urgency') | list) }}
{% endmacro %}


{% macro _what_was_known(state, before, memory) %}
    {% set nothing = {'last_alerted': none, 'was_muted': false} %}
    {% set last = before.get(state.unique_id, nothing) %}
    {% if state.resource_type == 'deadline' and state.concern and last.last_alerted %}
        {# What the channel heard before this deadline was about an earlier one. #}
        {{ return(last if last.last_alerted_at >= state.recorded_at else nothing) }}
    {% elif state.generic_name != 'schema_changes' %}
        {{ return(last) }}
    {% endif %}

    {# Version 0.2.0 reported the schema changes up to its last call, and remembered them as states. #}
    {% if not hindsight._is_event(state) %}
        {{ return(last if last.status == 'error' else nothing) }}
    {% endif %}
    {% set was_reported = memory.is_of_0_2 and hindsight._time_text(state.executed_at) < memory.called_at %}
    {{ return(dict(last, last_alerted=state.concern) if was_reported else last) }}
{% endmacro %}


{% macro _judge(state, last, request, time) %}
    {% set is_muted = hindsight._is_muted(state, time) and state.concern is not none %}
    {% set mute_has_ended = last.was_muted and not is_muted and state.concern == last.last_alerted %}
    {% set change = hindsight._change_kind(none if mute_has_ended else last.last_alerted, state, request)
        or hindsight._repeat_kind(state, last, request, time) %}

    {# A channel that was alerted also hears of the end, whoever owns the node by then. #}
    {% set is_ending = change in ['recovered', 'downgraded'] %}
    {% set is_news = is_ending or (change and not is_muted and hindsight._is_for_channel(state, request)) %}
    {% set owners = [last.last_alerted_owners] + (hindsight._new_owners(state, last) if is_news else []) %}
    {{ return({
        'change': change if is_news else none,
        'was_blocked': last.last_alerted == 'blocked',
        'previous_failures': last.last_alerted_failures if hindsight._has_grown(state, last) else none,
        'mute_ended': true if last.was_muted and not is_ending else false,
        'last_alerted': hindsight._followed_concern(state, request) if is_news else last.last_alerted,
        'last_alerted_at': time if is_news else last.get('last_alerted_at'),
        'last_alerted_failures': state.get('failures') if is_news else last.get('last_alerted_failures'),
        'last_alerted_owners': owners | select | join(',') if state.concern else none,
        'was_muted': is_muted,
        'is_different': is_news or is_muted != (last.was_muted is true),
    }) }}
{% endmacro %}


{% macro _followed_concern(state, request) %}
    {{ return(state.concern if state.concern != 'warning' or request.include_warnings else none) }}
{% endmacro %}


{% macro _change_kind(last_alerted, state, request) %}
    {% if state.concern == last_alerted %}
        {{ return(none) }}
    {% elif state.concern in ['broken', 'blocked'] %}
        {{ return('broke') }}
    {% elif state.resource_type == 'deadline' %}
        {{ return('recovered' if last_alerted == 'late' else 'late' if state.concern else none) }}
    {% elif last_alerted == 'broken' %}
        {{ return('recovered' if state.get('resolution', 'passed') == 'passed' else 'downgraded') }}
    {% elif state.concern in ['unusual', 'silent'] %}
        {{ return(state.concern) }}
    {% elif state.concern == 'warning' %}
        {{ return('warned' if request.include_warnings else none) }}
    {% elif state.resolution in ['now_usual', 'cause_not_passed'] %}
        {{ return('downgraded') }}
    {% endif %}
    {{ return('recovered' if request.include_warnings or last_alerted != 'warning' else none) }}
{% endmacro %}


{# Why a concern that the channel has heard of is news again, or none. #}
{% macro _repeat_kind(state, last, request, time) %}
    {% if not state.concern or state.concern != last.last_alerted %}
        {{ return(none) }}
    {% elif hindsight._has_grown(state, last) or hindsight._new_owners(state, last) %}
        {{ return('worsened') }}
    {% elif not request.reminder_hours or state.concern not in ['broken', 'blocked'] %}
        {{ return(none) }}
    {% endif %}
    {{ return('reminder' if last.last_alerted_at <= hindsight._hours_before(time, request.reminder_hours) else none) }}
{% endmacro %}


{% macro _has_grown(state, last) %}
    {{ return(0 < 10 * (last.last_alerted_failures or 0) <= (state.failures or 0)) }}
{% endmacro %}


{# The owners that a failure affects, and that its alerts have not named yet. #}
{% macro _new_owners(state, last) %}
    {% if not state.affected_owners %}
        {{ return([]) }}
    {% endif %}
    {% set owners = state.affected_owners | unique | join(',') | lower %}
    {{ return(owners.split(',') | map('trim') | reject('in', (last.last_alerted_owners or '').split(',')) | list) }}
{% endmacro %}
