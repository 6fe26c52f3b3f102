{# Every node counts, selected or not: a model's meta also governs its tests. #}
{% macro _check_meta() %}
    {% set places = [
        ('nodes', 'config.meta'),
        ('unit_tests', 'config.meta'),
        ('sources', 'config.meta'),
        ('sources', 'meta'),
        ('sources', 'source_meta'),
        ('exposures', 'config.meta'),
        ('exposures', 'meta'),
    ] %}
    {% set checked = {} %}
    {% for kind, path in places if graph.get(kind) %}
        {% set nodes = hindsight._whole_collection(kind).values() | list %}
        {% for meta in nodes | map(attribute=path) %}
            {% set position = loop.index0 %}
            {% for key in meta or [] if (key | string | lower)[:9] == 'hindsight' %}
                {% if key == 'hindsight_due_by' and meta[key] not in [none, ''] %}
                    {% do hindsight._state('deadlines').update({nodes[position].unique_id: meta}) %}
                {% endif %}
                {# One +meta can put the same entry on thousands of nodes. #}
                {% set entry = key ~ ' ' ~ meta[key] %}
                {% if entry not in checked %}
                    {% do checked.update({entry: true}) %}
                    {% do hindsight._check_meta_entry(key, meta[key], nodes[position]) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro _check_meta_entry(key, value, node) %}
    {% set settings = hindsight._settings() %}
    {% set meta_keys = ['hindsight_muted_until', 'hindsight_mute_reason', 'hindsight_due_by', 'hindsight_due_days'] %}
    {% for name, rule in settings.items() if rule.get('in_meta') %}
        {% do meta_keys.append(name) %}
    {% endfor %}

    {% set place = ' in the meta of ' ~ node.name %}
    {% if key == 'hindsight_muted_until' %}
        {% do hindsight._read_time(key ~ place, value) %}
        {% do hindsight._state('settings').update({'has_mutes': true}) %}
    {% elif key == 'hindsight_mute_reason' %}
        {% do hindsight._read_text(key ~ place, value) %}
    {% elif key in ['hindsight_due_by', 'hindsight_due_days'] %}
        {% do hindsight._read_value(key ~ place, value, {'kind': 'time_of_day' if key[-2:] == 'by' else 'weekdays'}) %}
    {% elif key in meta_keys %}
        {% do hindsight._read_value(key ~ place, value, settings[key]) %}
        {% do hindsight._state('settings').update({'has_sample_meta': true}) if key == 'hindsight_sample_rows' %}
    {% elif key | lower in settings and key | lower not in meta_keys %}
        {% do hindsight._fail(
            key ~ place ~ ' has no effect there. Set ' ~ key | lower ~ ' at the top level of vars instead.'
        ) %}
    {% elif hindsight._looks_like_setting(key) %}
        {% do hindsight._fail(
            '"' ~ hindsight._typed_name(key) ~ '"' ~ place ~ ' is not a setting. '
            ~ hindsight._spelling_hint(key, meta_keys, 'hindsight_')
            ~ ' If the key is your own, rename it so that it does not start with hindsight_.'
        ) %}
    {% endif %}
{% endmacro %}
