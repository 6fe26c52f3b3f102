{# The unique ids of those `nodes` that a name, tag:NAME or package:NAME selects. `kind` says what the nodes are. #}
{% macro _selected_ids_of(selector, nodes, kind) %}
    {% set unique_ids = [] %}
    {% for node in nodes if hindsight._is_selected_by(selector | lower, node) %}
        {% do unique_ids.append(node.unique_id) %}
    {% else %}
        {% set forms = 'names, ' ~ ('source:NAME, ' if 'source' in kind else '') ~ 'tag:NAME and package:NAME' %}
        {% do hindsight._fail('select "' ~ selector ~ '" matches no ' ~ kind ~ '. It takes ' ~ forms ~ '.') %}
    {% endfor %}
    {{ return(unique_ids) }}
{% endmacro %}


{% macro _is_selected_by(selector, node) %}
    {% if selector.startswith('tag:') %}
        {{ return(node.package_name == project_name and selector[4:] in node.tags | map('lower') | list) }}
    {% endif %}
    {% set names = [node.name, hindsight._short_name(node.unique_id), 'package:' ~ node.package_name] %}
    {% do names.extend(['source:' ~ node.source_name, 'source:' ~ names[1]]) if node.source_name %}
    {{ return(selector in names | map('lower') | list) }}
{% endmacro %}
