{# The first line of a message that says more than where the error was. #}
{% macro _reason_line(message) %}
    {% set patterns = hindsight._error_line_patterns() %}
    {% set text = modules.re.sub(patterns.wrapper, '', hindsight._without_colours(message)) %}
    {% set lines = text.split('\n') | map('trim') | select | list %}
    {% set raised = modules.re.findall('(?m)^[\\w.]{1,200}(?:Error|Exception)\\b.*', lines | join('\n')) %}
    {% if raised and modules.re.search(hindsight._error_patterns().python, text) %}
        {{ return(hindsight._one_line(raised[-1], 300).rstrip(':')) }}
    {% endif %}

    {% for line in lines[:10] if not modules.re.match(patterns.preamble, line) %}
        {% set position = lines.index(line) %}
        {% set line_count = 2 if modules.re.search(patterns.position, line) else 1 %}
        {{ return(hindsight._one_line(lines[position:position + line_count] | join(' '), 300).rstrip(':')) }}
    {% endfor %}
    {{ return(hindsight._one_line(text, 300).rstrip(':')) }}
{% endmacro %}


{# The lines of a message in which the warehouse suggests the fix. #}
{% macro _answer_lines(message) %}
    {% set lines = [] %}
    {% for line in modules.re.findall(hindsight._error_line_patterns().answer, hindsight._without_colours(message)) %}
        {% do lines.append(hindsight._one_line(line, 300)) %}
    {% endfor %}
    {{ return(lines | unique(case_sensitive=true) | list) }}
{% endmacro %}
