{# One query for each list on the page. The warehouse does the folding, because Jinja is slow for each row. #}
{% macro _report_sections(period) %}
    {% set limits = hindsight._message_limits() %}
    {% set tests = hindsight._report_section(hindsight._tests_sql(period)) %}
    {% set models = hindsight._report_section(hindsight._models_sql(period)) %}
    {% set days = hindsight._report_section(hindsight._node_days_sql(period)) %}
    {% set causes = hindsight._message_section(hindsight._causes_sql(period), limits.cause) %}
    {{ return({
        'tests': hindsight._with_days(tests, days, 'evaluated_before'),
        'models': hindsight._with_days(models, days, 'has_row_counts'),
        'only_compared': hindsight._only_compared_section(period, days, tests),
        'trend': hindsight._report_section(hindsight._trend_sql(period)),
        'incidents': hindsight._report_section(hindsight._incidents_sql(period)),
        'messages': hindsight._message_section(hindsight._messages_sql(period), limits.day),
        'causes': hindsight._with_present_backups(causes, period.history.environment),
        'deadlines': hindsight._deadlines_section(period),
        'failed_runs': hindsight._message_section(hindsight._failed_runs_sql(period), limits.cause),
    }) }}
{% endmacro %}


{# Adds the columns of `days` up to `last_column`. As a join in SQL, this doubles the time on some warehouses. #}
{% macro _with_days(section, days, last_column) %}
    {% set end = days.columns.index(last_column) + 1 %}
    {% set days_by_id = dict(zip(days.rows | map('first') | list, days.rows)) %}
    {% set no_days = [none] * end %}
    {% set rows = [] %}
    {% for row in section.rows %}
        {% do rows.append(row + days_by_id.get(row[0], no_days)[1:end]) %}
    {% endfor %}
    {{ return(dict(section, columns=section.columns + days.columns[1:end], rows=rows)) }}
{% endmacro %}


{# The rows of `days` that have labels, as its last column shows. A broken test has its counts in `tests` already. #}
{% macro _only_compared_section(period, days, tests) %}
    {% if not period.only_compared %}
        {{ return({'columns': [], 'rows': []}) }}
    {% endif %}
    {% set test_ids = set(tests.rows | map('first') | list) %}
    {% set rows = days.rows | rejectattr(-1, 'none') | rejectattr(0, 'in', test_ids) | list %}
    {{ return(dict(days, rows=rows, total=rows | length)) }}
{% endmacro %}


{# Leaves out the backups that have been dropped since. The page shows the others apart from the next step. #}
{% macro _with_present_backups(causes, environment) %}
    {% set records = [] %}
    {% for row in causes.rows %}
        {% do records.append(dict(zip(causes.columns, row))) %}
    {% endfor %}
    {% set stops = records | selectattr('backup_relation') | list %}
    {% set backups = hindsight._list_backups(environment) if stops else [] %}
    {% set names = backups | map(attribute='table.identifier') | map('lower') | list %}

    {% for stop in stops %}
        {% set present = [] %}
        {% for table in stop.backup_relation.split(',') if modules.re.findall('\\w+', table)[-1] | lower in names %}
            {% do present.append(table) %}
        {% endfor %}
        {% set next_step = (stop.next_step or '') | replace(hindsight._backup_sentence(stop.backup_relation), '') %}
        {% do stop.update(backup_relation=present | join(','), next_step=next_step or none) %}
    {% endfor %}

    {% set rows = [] %}
    {% for record in records %}
        {% do rows.append(record.values() | list) %}
    {% endfor %}
    {{ return(dict(causes, rows=rows)) }}
{% endmacro %}


{# The characters that the page keeps of a day's message, and of a cause's. The queries fetch one more. #}
{% macro _message_limits() %}
    {{ return({'day': 500, 'cause': 4000}) }}
{% endmacro %}


{#
    `rows` are arrays in the order of `columns`. Columns from `total` on are the same in every row, and are kept once.
    `place` only sorts them, since not every warehouse can sort by an aggregate beside a window.
#}
{% macro _report_section(sql) %}
    {% set table = hindsight._execute(hindsight._warehouse('large_query')(sql), fetch=true) %}
    {% set names = table.column_names | map('lower') | list %}
    {% set width = names.index('total') if 'total' in names else names | length %}
    {% set rows = table.rows | map('list') | list %}
    {% if not rows %}
        {{ return({'columns': names[:width], 'rows': []}) }}
    {% endif %}

    {# By column, since most columns need no work. #}
    {% set columns = [] %}
    {% for values in zip(*rows) %}
        {% do columns.append(hindsight._json_values(values if loop.index0 < width else values[:1])) %}
    {% endfor %}
    {% set totals = dict(zip(names[width:], columns[width:] | map('first') | list)) %}
    {% do totals.pop('place', none) %}
    {{ return(dict(totals, columns=names[:width], rows=zip(*columns[:width]) | map('list') | list)) }}
{% endmacro %}


{# One column's values, with its decimals as floats and its times as text. #}
{% macro _json_values(values) %}
    {% set sample = values | reject('none') | first | default('') %}
    {% if sample is string or sample is boolean or sample is integer %}
        {{ return(values | list) }}
    {% endif %}

    {% set plain = [] %}
    {% for value in values %}
        {% if value is none %}
            {% do plain.append(none) %}
        {% else %}
            {% do plain.append(value | float | round(6) if value is number else value | string) %}
        {% endif %}
    {% endfor %}
    {{ return(plain) }}
{% endmacro %}


{# For a query whose last columns are message and status. The page has no use for the status. #}
{% macro _message_section(sql, limit) %}
    {% set section = hindsight._report_section(sql) %}
    {% set messages = zip(section.rows | map(attribute=-2) | list, section.rows | map('last') | list) %}
    {# It may be out of date. While it is not, the next step repeats it. #}
    {% set guard_advice = '(?s)\\n *(The incoming rows are in|The backup was cut|To keep the table).*' %}
    {% set rows = [] %}
    {% for row, message in zip(section.rows, hindsight._safe_messages(messages)) %}
        {% set shown = modules.re.sub(guard_advice, '', message) if 'would change' in message | string else message %}
        {% set is_cut = shown and shown == message and row[-2] | length > limit %}
        {% do rows.append(row[:-2] + [hindsight._marked_as_cut(shown) if is_cut else shown]) %}
    {% endfor %}
    {{ return(dict(section, columns=section.columns[:-1], rows=rows)) }}
{% endmacro %}


{# Drops the id or the line within which the query cut. #}
{% macro _marked_as_cut(message) %}
    {% if message[:11] == 'Blocked by ' %}
        {{ return(modules.re.sub(',[^,]*$', ' and more', message)) }}
    {% endif %}
    {% set lines = message.split('\n') %}
    {{ return((lines[:-1] if lines | length > 2 else lines) | join('\n') ~ '\n[cut: the history has the rest]') }}
{% endmacro %}
