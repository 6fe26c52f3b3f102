{# Those of `names` that look like what was typed, the nearest first. Near names share pairs of letters. #}
{% macro _nearest_names(typed, names) %}
    {# The spaces make the first and the last letter count. #}
    {% set text = ' ' ~ typed[:200] | lower | replace('-', '_') ~ ' ' %}
    {% set pairs = [] %}
    {% for start in range(text | length - 1) %}
        {% do pairs.append(text[start:start + 2]) %}
    {% endfor %}

    {% set near = [] %}
    {% for name in names %}
        {% set shared = pairs | select('in', ' ' ~ name | lower ~ ' ') | list | length %}
        {% if shared >= 0.4 * pairs | length %}
            {% do near.append({'name': name, 'score': shared / (pairs | length + name | length)}) %}
        {% endif %}
    {% endfor %}
    {{ return(near | sort(attribute='score', reverse=true) | map(attribute='name') | list) }}
{% endmacro %}
