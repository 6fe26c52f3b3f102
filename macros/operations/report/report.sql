{% macro report(days=none, environment=none) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('report', kwargs) %}
    {% do hindsight._require_plain_output('report') %}
    {% set days = hindsight._read_value('days', days, {'kind': 'integer', 'default': 30, 'min': 1, 'max': 366}) %}
    {% set history = hindsight._open_history(environment) %}

    {% set now = hindsight._clock() %}
    {% set first_day = hindsight._hours_before(now, (days - 1) * 24)[:10] %}
    {% set data = {
        'project': project_name,
        'environment': history.environment,
        'generated_at': now,
        'first_day': first_day,
        'days': days,
        'last_run_at': hindsight._time_text(history.latest.recorded_at) if history.latest else none,
    } %}
    {% if history.latest %}
        {% do data.update(hindsight._report_sections(hindsight._report_period(history, first_day, days))) %}
        {% set monitor_ids = data.tests.rows | map(attribute=data.tests.columns.index('monitor_id')) | select | list %}
        {% do data.update(graph=hindsight._report_graph(), monitors=hindsight._report_monitors(monitor_ids)) %}
    {% endif %}
    {% do print(hindsight._report_page(hindsight._report_json(data))) %}
{% endmacro %}


{#
    The filter, unlike dbt's tojson(), escapes "</script>". Each list is worst first and knows its full
    length, so the largest loses its tail until the page is under 5 MB, and the page says what is left out.
#}
{% macro _report_json(data) %}
    {% for _ in range(100) %}
        {% set json = data | tojson | string %}
        {% if hindsight._max_bytes(json) <= 4800000 %}
            {{ return(json) }}
        {% endif %}
        {% set sizes = [] %}
        {% for name in ['messages', 'only_compared', 'tests', 'models', 'causes', 'incidents', 'deadlines', 'graph'] %}
            {# The first two give way at a tenth of the size, since a test's row matters more. #}
            {% set weight = 10 if name in ['messages', 'only_compared'] else 1 %}
            {% do sizes.append({'name': name, 'size': data[name].rows | tojson | length * weight}) %}
        {% endfor %}
        {% set largest = data[(sizes | sort(attribute='size') | last).name] %}
        {% do largest.update({'rows': largest.rows[:largest.rows | length * 4 // 5]}) %}
    {% endfor %}
{% endmacro %}
