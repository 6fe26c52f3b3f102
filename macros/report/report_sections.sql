{# One query for each list on the page. The warehouse does the folding, because Jinja is slow for each row. #}
{% macro _report_sections(period) %}
    {{ return({
        'tests': hindsight._report_section(hindsight._tests_sql(period)),
        'messages': hindsight._with_safe_messages(hindsight._report_section(hindsight._messages_sql(period))),
        'trend': hindsight._report_section(hindsight._trend_sql(period)),
        'incidents': hindsight._report_section(hindsight._incidents_sql(period)),
        'models': hindsight._report_section(hindsight._models_sql(period)),
        'causes': hindsight._with_safe_messages(hindsight._report_section(hindsight._causes_sql(period))),
    }) }}
{% endmacro %}


{# `rows` are arrays in the order of `columns`. Columns from `total` on are the same in every row, and are kept once. #}
{% macro _report_section(sql) %}
    {% set table = hindsight._execute(sql, fetch=true) %}
    {% set names = table.column_names | map('lower') | list %}
    {% set width = names.index('total') if 'total' in names else names | length %}

    {% set totals = {} %}
    {% set rows = [] %}
    {% for row in table.rows %}
        {% set values = [] %}
        {% for value in row %}
            {% if value is none or value is string or value is boolean or value is integer %}
                {% do values.append(value) %}
            {% else %}
                {% do values.append(value | float | round(6) if value is number else value | string) %}
            {% endif %}
        {% endfor %}
        {% do rows.append(values[:width]) %}
        {% if loop.first %}
            {% do totals.update(dict(zip(names[width:], values[width:]))) %}
        {% endif %}
    {% endfor %}
    {{ return(dict(totals, columns=names[:width], rows=rows)) }}
{% endmacro %}


{# For a section whose last columns are message and status. The page has no use for the status. #}
{% macro _with_safe_messages(section) %}
    {% set messages = zip(section.rows | map(attribute=-2) | list, section.rows | map('last') | list) %}
    {% set rows = [] %}
    {% for row, message in zip(section.rows, hindsight._safe_messages(messages)) %}
        {# The query cut a long list of causes, most likely within an id. #}
        {% set is_cut_list = message and message | length == 500 and message[:11] == 'Blocked by ' %}
        {% do rows.append(row[:-2] + [modules.re.sub(',[^,]*$', ' and more', message) if is_cut_list else message]) %}
    {% endfor %}
    {{ return(dict(section, columns=section.columns[:-1], rows=rows)) }}
{% endmacro %}
