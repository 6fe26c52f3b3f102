{% macro alert(
    format=none, run_id=none, since=none, until=none, include_warnings=false, max_silence_hours=none, environment=none
) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('alert', kwargs) %}
    {% do hindsight._require_plain_output('alert') %}
    {% set format_rule = {'kind': 'choice', 'default': 'slack', 'choices': ['slack', 'markdown', 'json']} %}
    {% set format = hindsight._read_value('format', format, format_rule) %}
    {% set include_warnings = hindsight._read_flag('include_warnings', include_warnings) %}
    {% set hours_rule = {'kind': 'integer', 'min': 1, 'max': 87600} %}
    {% set silence_hours = hindsight._read_value('max_silence_hours', max_silence_hours, hours_rule) %}
    {% set run_id = hindsight._read_text('run_id', run_id) %}
    {% set window = hindsight._read_window(since, until) %}
    {% if run_id and window %}
        {% do hindsight._fail('run_id and since each say which runs to look at. Give only one.') %}
    {% endif %}

    {% set history = hindsight._open_history(environment) %}
    {% if run_id and not history.latest %}
        {% do hindsight._fail('no run is recorded in ' ~ history.table ~ ', so "' ~ run_id ~ '" is unknown.') %}
    {% endif %}

    {% set scope = hindsight._alert_scope(history, run_id, window) if history.latest else none %}
    {% set news = {
        'project_name': project_name,
        'environment': history.environment,
        'changes': hindsight._changes(history, scope, include_warnings) if scope else [],
        'silent_jobs': hindsight._silent_jobs(history, silence_hours, window) if silence_hours else [],
    } %}
    {% if news.changes or news.silent_jobs %}
        {% do print(hindsight._alert_text(news, format)) %}
    {% endif %}
{% endmacro %}


{% macro _alert_text(news, format) %}
    {% if format == 'slack' %}
        {{ return(hindsight._slack_alert(news)) }}
    {% elif format == 'markdown' %}
        {{ return(hindsight._markdown_alert(news)) }}
    {% endif %}
    {{ return(tojson(news)) }}
{% endmacro %}


{% macro _read_window(since, until) %}
    {% set since = hindsight._read_time('since', since) %}
    {% set until = hindsight._read_time('until', until) %}
    {% if until and not since %}
        {% do hindsight._fail('until needs a since.') %}
    {% elif until and since > until %}
        {% do hindsight._fail('since (' ~ since ~ ') is after until (' ~ until ~ '). Swap them.') %}
    {% endif %}
    {{ return({'since': since, 'until': until or hindsight._clock()} if since else none) }}
{% endmacro %}


{# Conditions for the `rows` that can be news, and for those that were `known` by then. #}
{% macro _alert_scope(history, run_id, window) %}
    {% if window %}
        {{ return({
            'rows': 'recorded_at >= ' ~ hindsight._time_literal(window.since),
            'known': 'recorded_at < ' ~ hindsight._time_literal(window.until),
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
    }) }}
{% endmacro %}
