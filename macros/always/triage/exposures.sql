{# Gives each cause the names of the exposures that are downstream of what it builds or tests. #}
{% macro _add_exposures(causes, exposure_ids, lineage) %}
    {% set labels = {} %}
    {% for unique_id in exposure_ids %}
        {% do labels.update({unique_id: [hindsight._short_name(unique_id)]}) %}
    {% endfor %}
    {% set children = dict(dict(zip(lineage.order, [[]] * lineage.order | length)), **lineage.children) %}
    {% set upside_down = {'parents': children, 'order': lineage.order | reverse | list} %}
    {% set below = hindsight._inherit_labels(labels, upside_down) %}

    {% for cause in causes %}
        {% set names = {} %}
        {% for unique_id in hindsight._subject_ids(cause, lineage) if unique_id in below.number_of %}
            {% do names.update(below.sets[below.number_of[unique_id]]['labels']) %}
        {% endfor %}
        {% do cause.update({'affected_exposures': (names | sort)[:100] | join(',')}) %}
    {% endfor %}
{% endmacro %}
