{% macro alert(
    format=none, run_id=none, since=none, until=none, include_warnings=false, max_silence_hours=none, environment=none,
    owner=undefined, tag=undefined, channel=undefined, dry_run=false, undo=false,
    project=undefined, history_schema=undefined
) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('alert', kwargs) %}
    {% do hindsight._require_plain_output('alert') %}
    {% set format_rule = {'kind': 'choice', 'default': 'slack', 'choices': ['slack', 'teams', 'markdown', 'json']} %}
    {% set hours_rule = {'kind': 'integer', 'min': 1, 'max': 87600} %}
    {% set request = {
        'format': hindsight._read_value('format', format, format_rule),
        'run_id': hindsight._read_text('run_id', run_id),
        'window': hindsight._read_window(since, until),
        'include_warnings': hindsight._read_flag('include_warnings', include_warnings),
        'silence_hours': hindsight._read_value('max_silence_hours', max_silence_hours, hours_rule),
        'owners': hindsight._filter_keys(hindsight._read_limiting('owner', owner, 'list')),
        'tags': hindsight._filter_keys(hindsight._read_limiting('tag', tag, 'list')),
        'channel': hindsight._read_limiting('channel', channel, 'text'),
        'dry_run': hindsight._read_flag('dry_run', dry_run),
        'undo': hindsight._read_flag('undo', undo),
    } %}
    {% do hindsight._refuse_mixed_request(request) %}

    {% set table = hindsight._history_table_for(project, history_schema, environment) %}
    {% set history = hindsight._open_history(environment, table) %}
    {% do hindsight._refuse_unknown_project(history) %}
    {% if request.undo %}
        {{ return(hindsight._undo_news(history, request)) }}
    {% endif %}

    {# By itself the package knows only the recorded owners and tags. A dead job is reported all the same. #}
    {% set is_by_itself = project_name == 'hindsight' %}
    {% do hindsight._refuse_unknown_filters(history, request) if not is_by_itself %}
    {% set is_past = request.run_id or request.window %}
    {% set news = hindsight._past_news(history, request) if is_past else hindsight._channel_news(history, request) %}
    {% if news.changes or news.silent_jobs %}
        {% do print(hindsight._alert_text(history, news, request.format)) %}
    {% elif is_by_itself and history.latest %}
        {% do hindsight._refuse_unknown_filters(history, request) %}
    {% endif %}
    {% if news.receipt %}
        {% do hindsight._confirm_news(news.receipt) %}
    {% endif %}
{% endmacro %}


{% macro _refuse_mixed_request(request) %}
    {% if request.run_id and request.window %}
        {% do hindsight._fail('run_id and since each say which runs to look at. Give only one.') %}
    {% elif (request.run_id or request.window) and (request.channel or request.undo) %}
        {% do hindsight._fail('with run_id or since, alert remembers nothing. Leave out channel and undo.') %}
    {% elif request.undo and request.dry_run %}
        {% do hindsight._fail('undo changes what is remembered, and dry_run must not. Give only one.') %}
    {% endif %}
{% endmacro %}


{% macro _alert_text(history, found, format) %}
    {% set owned = found.changes | selectattr('owner') | sort(attribute='owner') | list %}
    {% set news = {
        'project_name': hindsight._project(),
        'environment': history.environment,
        'changes': owned + found.changes | rejectattr('owner') | list,
        'silent_jobs': found.silent_jobs,
    } %}
    {% set writers = {
        'slack': hindsight._slack_alert,
        'teams': hindsight._teams_alert,
        'markdown': hindsight._markdown_alert,
    } %}
    {{ return(writers[format](news) if format in writers else tojson(news)) }}
{% endmacro %}


{% macro _read_window(since, until) %}
    {% set since = hindsight._read_time('since', since) %}
    {% set until = hindsight._read_time('until', until) %}
    {% if until and not since %}
        {% do hindsight._fail('until needs a since.') %}
    {% elif until and since > until %}
        {% do hindsight._fail('since (' ~ since ~ ') is after until (' ~ until ~ '). Swap them.') %}
    {% endif %}
    {{ return({'since': since, 'until': until} if since else none) }}
{% endmacro %}
