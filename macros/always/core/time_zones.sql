{# Time zones as offsets from UTC in seconds, so that no warehouse's or session's idea of a zone plays a part. #}

{% macro _zone_offset(zone, utc_seconds) %}
    {% if zone == 'UTC' %}
        {{ return(0) }}
    {% endif %}
    {% set moment = modules.datetime.datetime.fromtimestamp(utc_seconds, modules.pytz.timezone(zone)) %}
    {{ return(hindsight._seconds_of(moment.strftime('%Y-%m-%d %H:%M:%S')) - utc_seconds) }}
{% endmacro %}


{# Each `offset` that the zone has between two UTC times, and `since` when. #}
{% macro _zone_offsets(zone, start, end) %}
    {% set offsets = [{'since': start, 'offset': hindsight._zone_offset(zone, start)}] %}
    {% set step = 14 * 86400 %}
    {% for time in range(start, end, step) if zone != 'UTC' %}
        {% set offset = hindsight._zone_offset(zone, time + step) %}
        {% if offset != offsets[-1].offset %}
            {% do offsets.append({'since': hindsight._clock_change(zone, time, time + step), 'offset': offset}) %}
        {% endif %}
    {% endfor %}
    {{ return(offsets) }}
{% endmacro %}


{# The second at which the offset changes, found by halving. #}
{% macro _clock_change(zone, before, after) %}
    {% set old_offset = hindsight._zone_offset(zone, before) %}
    {% set span = namespace(before=before, after=after) %}
    {% for halving in range(21) %}
        {% set middle = (span.before + span.after) // 2 %}
        {% if hindsight._zone_offset(zone, middle) == old_offset %}
            {% set span.before = middle %}
        {% else %}
            {% set span.after = middle %}
        {% endif %}
    {% endfor %}
    {{ return(span.after) }}
{% endmacro %}
