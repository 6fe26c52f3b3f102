{# What the operations that print for programs and chats share. #}

{# For an operation whose output a program reads. dbt would wrap or drop it, and still exit with 0. #}
{% macro _require_plain_output(operation) %}
    {% set given = hindsight._given_options() %}
    {% if given['log-format'] not in [none, 'default', 'text'] %}
        {% do hindsight._fail(
            operation ~ ' cannot print while the log format is ' ~ given['log-format'] ~ ', because dbt would wrap its'
            ~ ' output. Add --log-format text to the command.'
        ) %}
    {% elif given['no-print'] %}
        {% do hindsight._fail(operation ~ " cannot print while dbt's printing is off. Add --print to the command.") %}
    {% endif %}
{% endmacro %}


{# Markdown makes no links, mentions or HTML of what is in a code span. #}
{% macro _code_span(text, limit=300) %}
    {% set line = hindsight._one_line(text, limit) %}
    {% set fence = '`' * ((modules.re.findall('`+', line) | map('length') | list + [0]) | max + 1) %}
    {{ return(fence ~ (' ' ~ line ~ ' ' if '`' in line else line) ~ fence) }}
{% endmacro %}


{# "2026-01-31T09:00:00Z", for programs. #}
{% macro _iso_text(time) %}
    {{ return(hindsight._time_text(time) | replace(' ', 'T') ~ 'Z') }}
{% endmacro %}
