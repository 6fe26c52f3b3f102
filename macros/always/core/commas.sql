{# Commas inside quotes or brackets do not count. `opening` and `closing` hold the characters that are brackets. #}
{% macro _split_at_outer_commas(text, opening, closing) %}
    {% set reading = namespace(depth=0, part='') %}
    {% set parts = [] %}
    {% for token in modules.re.findall('(?s)"[^"]*"|`[^`]*`|\'[^\']*\'|\\w+|.', text) %}
        {% if token in opening %}
            {% set reading.depth = reading.depth + 1 %}
        {% elif token in closing %}
            {% set reading.depth = reading.depth - 1 %}
        {% endif %}

        {% if token == ',' and reading.depth == 0 %}
            {% do parts.append(reading.part) %}
            {% set reading.part = '' %}
        {% else %}
            {% set reading.part = reading.part ~ token %}
        {% endif %}
    {% endfor %}
    {{ return(parts + [reading.part]) }}
{% endmacro %}
