{# For a post that failed: the channel's next call tells again what this job run told last. #}
{% macro _undo_last_news(history, request) %}
    {% set channel = hindsight._channel_name(request) %}
    {% for _ in range(10) %}
        {% set memory = hindsight._open_memory(history, channel) %}
        {% set rows = hindsight._query(memory.rows) %}
        {% set own_rows = rows | selectattr('told_by', 'equalto', hindsight._teller()) | list %}
        {% if not own_rows %}
            {% do hindsight._fail(
                'this job has told the channel "' ~ channel ~ '" nothing.'
                ~ ' Give undo the arguments of the call to undo, in the same job.'
            ) %}
        {% endif %}

        {% set last_time = own_rows | map(attribute='told_at') | max %}
        {% for row in own_rows if row.told_at == last_time %}
            {% do row.update(told=row.told_before) %}
        {% endfor %}
        {% for row in rows %}
            {% do row.update(is_muted=row.was_muted) %}
        {% endfor %}
        {% if hindsight._remember(memory, rows) %}
            {{ return(hindsight._say('the next call for the channel "' ~ channel ~ '" tells that news again.')) }}
        {% endif %}
    {% endfor %}
    {% do hindsight._fail_on_busy_channel(channel) %}
{% endmacro %}


{# The job run that is calling. Without a scheduler, all calls are one job's. #}
{% macro _teller() %}
    {% set facts = hindsight._invocation_facts() %}
    {{ return('job ' ~ facts.job_id ~ ' run ' ~ ('' if facts.run_id == invocation_id else facts.run_id)) }}
{% endmacro %}
