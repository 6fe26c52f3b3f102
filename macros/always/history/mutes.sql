{# A test is muted by its own meta or by that of what it tests, whichever lasts longer. #}
{% macro _add_mutes(rows, nodes) %}
    {% set mute_of = {} %}
    {% for row in rows %}
        {% set unique_ids = [row['unique_id'], row.get('tested_unique_id')] | select | list %}
        {% set mutes = [] %}
        {% for unique_id in unique_ids %}
            {% if unique_id not in mute_of %}
                {% set node = nodes[unique_id] if unique_id in nodes else hindsight._graph_node(unique_id) %}
                {% set meta = dict(node.source_meta or {}, **(node.config.meta or node.meta or {})) if node else {} %}
                {% do mute_of.update({unique_id: hindsight._mute(meta) if 'hindsight_muted_until' in meta else none}) %}
            {% endif %}
            {% do mutes.append(mute_of[unique_id]) if mute_of[unique_id] %}
        {% endfor %}
        {% do row.update(mutes | sort(attribute='muted_until', reverse=true) | first) if mutes %}
    {% endfor %}
{% endmacro %}


{# A date includes its whole day. #}
{% macro _mute(meta) %}
    {% set text = (meta['hindsight_muted_until'] or '') | string | trim %}
    {% set until = hindsight._utc_time(text ~ ' 23:59:59.999999' if text | length == 10 else text) %}
    {% set reason = (meta.get('hindsight_mute_reason') or '') | string | trim %}
    {{ return({'muted_until': until, 'mute_reason': reason} if until else none) }}
{% endmacro %}


{# Whether a stored row's mute still lasts at `time`. #}
{% macro _is_muted(row, time) %}
    {{ return(true if row.muted_until and hindsight._time_text(row.muted_until) >= time else false) }}
{% endmacro %}


{# SQL for a mute's column, which is null once the mute has ended. #}
{% macro _while_muted(alias, column) -%}
    case when {{ alias }}.muted_until >= {{ hindsight._days_ago(0) }} then {{ alias }}.{{ column }} end
{%- endmacro %}
