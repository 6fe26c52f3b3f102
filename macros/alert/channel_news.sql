{#
    What differs from what a channel was last told. It is remembered before it is printed. If another call for the
    channel was quicker, this one looks again, so that each change is told by one of them.
#}
{% macro _channel_news(history, request) %}
    {% if not history.latest and not request.silence_hours %}
        {{ return({'changes': [], 'silent_jobs': []}) }}
    {% endif %}

    {% for _ in range(10) %}
        {% set memory = hindsight._open_memory(history, hindsight._channel_name(request)) %}
        {% set review = hindsight._review(history, memory, request) %}
        {% if request.dry_run or not review.is_changed or hindsight._remember(memory, review.rows) %}
            {{ return({'changes': hindsight._described_changes(review.changed), 'silent_jobs': review.silent_jobs}) }}
        {% endif %}
    {% endfor %}
    {% do hindsight._fail_on_busy_channel(hindsight._channel_name(request)) %}
{% endmacro %}


{# The rows that have `changed`, new `silent_jobs`, the `rows` to remember, and whether the memory `is_changed`. #}
{% macro _review(history, memory, request) %}
    {% set now = hindsight._clock() %}
    {% set present = hindsight._present_states(history, memory) if history.latest else [] %}
    {% for row in present %}
        {% do row.update(hindsight._judge(row, request, now)) %}
    {% endfor %}
    {% set silences = hindsight._review_silences(history, memory, request) %}

    {# The memory is also renewed each day, because a call reads the history from where it ends. #}
    {% set is_stale = not memory.called_at or memory.called_at < hindsight._hours_before(now, 24) %}
    {% set is_changed = is_stale or (present + silences) | selectattr('is_different') | list %}
    {% set gone = hindsight._gone_ids(history, memory, present | selectattr('trouble') | list) if is_changed else [] %}
    {% set rows = present | rejectattr('unique_id', 'in', gone) | list + silences %}

    {% set news = rows | selectattr('change') | list %}
    {% set is_first_call = history.latest and not memory.version %}
    {% set recoveries = hindsight._latest_recoveries(history, request, present) if is_first_call else [] %}
    {% set teller = hindsight._teller() %}
    {% for row in news + recoveries %}
        {% do row.update(told_before=row.last_told, told_by=teller, told_at=now) %}
    {% endfor %}

    {% set recovered_ids = recoveries | map(attribute='unique_id') | list %}
    {% set silent_jobs = [] %}
    {% for row in news if row.change == 'silent' %}
        {% set last_recorded_at = hindsight._iso_text(row.recorded_at) if row.recorded_at else none %}
        {% do silent_jobs.append({'job_id': row.job_id, 'last_recorded_at': last_recorded_at}) %}
    {% endfor %}
    {{ return({
        'changed': news | rejectattr('change', 'equalto', 'silent') | list + recoveries,
        'silent_jobs': silent_jobs,
        'rows': rows | rejectattr('unique_id', 'in', recovered_ids) | list + recoveries,
        'is_changed': is_changed,
    }) }}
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
        'last_told': none if mute_has_ended else row.told,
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
            {% do recoveries.append(dict(row, last_told=row.earlier_trouble)) %}
        {% endif %}
    {% endfor %}
    {{ return(recoveries) }}
{% endmacro %}
