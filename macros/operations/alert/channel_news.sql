{#
    What a channel has yet to hear, with the `receipt` that confirms it. It is remembered before it is printed. If
    another call for the channel was quicker, this one looks again, so that each change is told by one of them.
#}
{% macro _channel_news(history, request) %}
    {% if not history.latest and not request.silence_hours %}
        {{ return(hindsight._as_news([])) }}
    {% endif %}

    {% set channel = hindsight._channel_name(request) %}
    {% for _ in range(10) %}
        {% set memory = hindsight._open_memory(history, channel) %}
        {% set review = hindsight._review(history, memory, request) %}
        {# What is pending after a lost race is the winner's, who is about to print it. #}
        {% set pending = hindsight._pending_news(memory) if loop.first else {'call_ids': [], 'items': []} %}
        {% set items = pending['items'] + review['items'] %}
        {% if request.dry_run or not (items or review.is_changed) %}
            {{ return(hindsight._as_news(items)) }}
        {% endif %}

        {% set call_id = hindsight._remember(memory, review.rows, items) %}
        {% if call_id %}
            {% set receipt = {'memory': memory, 'call_ids': pending.call_ids + [call_id]} if items else none %}
            {{ return(dict(hindsight._as_news(items), receipt=receipt)) }}
        {% endif %}
    {% endfor %}
    {% do hindsight._fail('other calls kept changing the channel "' ~ channel ~ '". Try again.') %}
{% endmacro %}


{% macro _as_news(items) %}
    {% set silent_jobs = [] %}
    {% for item in items if item.change == 'silent' %}
        {% do silent_jobs.append({'job_id': item.job_id, 'last_recorded_at': item.last_recorded_at}) %}
    {% endfor %}
    {{ return({'changes': items | rejectattr('change', 'equalto', 'silent') | list, 'silent_jobs': silent_jobs}) }}
{% endmacro %}


{# The `items` of news, the `rows` to remember, and whether the memory `is_changed`. #}
{% macro _review(history, memory, request) %}
    {% set now = hindsight._clock() %}
    {% set present = hindsight._present_states(history, memory) if history.latest else [] %}
    {% set present = hindsight._settle_events(present, memory, now) %}
    {% for row in present %}
        {% do row.update(hindsight._judge(row, request, now)) %}
    {% endfor %}
    {% set silences = hindsight._review_silences(history, memory, request) %}

    {# The memory is also renewed each day, because a call reads the history from where it ends. #}
    {% set is_stale = not memory.called_at or memory.called_at < hindsight._hours_before(now, 24) %}
    {% set is_changed = is_stale or (present + silences) | selectattr('is_different') | list %}
    {% set gone = hindsight._gone_ids(history, memory, present | selectattr('trouble') | list) if is_changed else [] %}
    {% set rows = present | rejectattr('unique_id', 'in', gone) | list + silences %}

    {% set is_first_call = history.latest and not memory.version %}
    {% set recoveries = hindsight._latest_recoveries(history, request, present) if is_first_call else [] %}
    {% set changed = rows | selectattr('change') | rejectattr('change', 'equalto', 'silent') | list + recoveries %}
    {% set items = hindsight._described_changes(changed) %}
    {% for row in rows if row.change == 'silent' %}
        {% set time = hindsight._iso_text(row.recorded_at) if row.recorded_at else none %}
        {% set job = {'job_id': row.job_id, 'last_recorded_at': time} %}
        {% do items.append(dict(job, change='silent', unique_id=row.unique_id)) %}
    {% endfor %}
    {{ return({'items': items, 'rows': rows, 'is_changed': is_changed}) }}
{% endmacro %}


{# The rows without the events that are too old to be news, and so need not be remembered either. #}
{% macro _settle_events(rows, memory, now) %}
    {% set start = hindsight._unseen_start({'called_at': memory.called_at or now}, 2) %}
    {% set settled = [] %}
    {% for row in rows %}
        {% set time = hindsight._time_text(row.executed_at) %}
        {% set is_event = hindsight._is_event(row) %}
        {# Version 0.2.0 has told the events up to its last call, as states that would recover. #}
        {% if is_event and memory.is_of_0_2 and time < memory.called_at %}
            {% do row.update(told=row.trouble) %}
        {% elif not is_event and row.generic_name == 'schema_changes' and row.told_status != 'error' %}
            {% do row.update(told=none) if row.is_monitor %}
        {% endif %}
        {% do settled.append(row) if not is_event or time >= start %}
    {% endfor %}
    {{ return(settled) }}
{% endmacro %}


{# The `change` to tell of one node, and what the channel has been `told` after that. #}
{% macro _judge(row, request, now) %}
    {% set is_muted = hindsight._is_muted(row, now) and row.trouble is not none %}
    {% set mute_has_ended = row.was_muted and not is_muted and row.trouble == row.told %}
    {% set change = hindsight._change_kind(none if mute_has_ended else row.told, row, request.include_warnings) %}

    {# A channel that heard of a trouble also hears of its end, whoever owns the node by then. #}
    {% set is_ending = change in ['recovered', 'downgraded'] %}
    {% set is_told = is_ending or (change and not is_muted and hindsight._is_for_channel(row, request)) %}
    {% set is_heard = row.trouble != 'warning' or request.include_warnings %}
    {% set told = row.told %}
    {% if is_told %}
        {% set told = row.trouble if is_heard else none %}
    {% endif %}

    {% set verdict = {
        'change': change if is_told else none,
        'told': told,
        'is_muted': is_muted,
        'is_different': is_told or is_muted != (row.was_muted is true),
    } %}
    {% for name in hindsight._resolution_facts() if row.trouble == 'broken' %}
        {% do verdict.update({'told_' ~ name: row[name]}) %}
    {% endfor %}
    {{ return(verdict) }}
{% endmacro %}


{# For a channel's first call: what the latest run mended, and is still well. #}
{% macro _latest_recoveries(history, request, present) %}
    {% set scope = hindsight._alert_scope(history, history.latest.run_id, none) %}
    {% set broken_ids = present | selectattr('trouble', 'equalto', 'broken') | map(attribute='unique_id') | list %}
    {% set told_ids = present | selectattr('change') | map(attribute='unique_id') | list %}
    {% set recoveries = [] %}
    {% for row in hindsight._changed_rows(history, scope, request) if row.change in ['recovered', 'downgraded'] %}
        {% if row.unique_id not in broken_ids + told_ids %}
            {% do recoveries.append(row) %}
        {% endif %}
    {% endfor %}
    {{ return(recoveries) }}
{% endmacro %}
