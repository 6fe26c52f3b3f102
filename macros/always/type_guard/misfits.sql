{# Whether every value of type `incoming` is stored unchanged in `stored`. Both come from _parse_type. #}
{% macro _is_lossless(incoming, stored) %}
    {% set families = [incoming.family, stored.family] %}
    {% if incoming.name == stored.name or incoming.family == 'null' %}
        {{ return(true) }}

    {% elif families == ['exact', 'exact'] %}
        {% if stored.scale is none or incoming.scale is none %}
            {{ return(stored.scale is none) }}
        {% endif %}
        {{ return(incoming.scale <= stored.scale and incoming.low >= stored.low and incoming.high <= stored.high) }}
    {% elif families == ['exact', 'float'] %}
        {{ return(incoming.scale == 0 and incoming.high <= 2 ** stored.bits) }}
    {% elif families == ['float', 'float'] %}
        {{ return(incoming.bits == stored.bits) }}

    {% elif families in [['text', 'text'], ['bytes', 'bytes']] %}
        {% set has_room = stored.length is none or (incoming.length is not none and incoming.length <= stored.length) %}
        {{ return(has_room and not stored.is_enum and not stored.is_padded) }}

    {% elif families == ['date', 'timestamp'] %}
        {{ return(stored.takes_dates) }}
    {% elif families in [['timestamp', 'timestamp'], ['time', 'time']] %}
        {{ return(incoming.zone == stored.zone and incoming.precision <= stored.precision) }}

    {% elif families == ['array', 'array'] %}
        {% set has_same_length = stored.length in [none, incoming.length] %}
        {{ return(has_same_length and hindsight._is_lossless(incoming.element, stored.element)) }}
    {% elif families == ['struct', 'struct'] and not hindsight._swaps_fields(incoming, stored) %}
        {% for name, field in incoming.fields.items() %}
            {% if name not in stored.fields or not hindsight._is_lossless(field, stored.fields[name]) %}
                {{ return(false) }}
            {% endif %}
        {% endfor %}
        {{ return(true) }}
    {% endif %}
    {{ return(false) }}
{% endmacro %}


{# SQL that is true where `value` would be changed or refused. It never raises an error itself. #}
{% macro _misfit(value, incoming, stored, depth=1) %}
    {% set families = [incoming.family, stored.family] %}
    {% if hindsight._is_lossless(incoming, stored) %}
        {{ return('false') }}

    {% elif families == ['array', 'array'] %}
        {% set element = 'hindsight_element_' ~ depth %}
        {% set condition = hindsight._misfit(element, incoming.element, stored.element, depth + 1) %}
        {{ return(hindsight._warehouse('array_misfit')(value, stored, element, condition)) }}

    {% elif families == ['struct', 'struct'] and not hindsight._swaps_fields(incoming, stored) %}
        {% set conditions = hindsight._field_misfits(value, incoming, stored, depth) %}
        {{ return(hindsight._warehouse('struct_misfit')(value, stored, conditions)) }}

    {% elif families == ['struct', 'struct'] or hindsight._trip_hides_change(incoming, stored) %}
        {{ return(value ~ ' is not null') }}

    {% elif families == ['float', 'float'] and incoming.bits < stored.bits %}
        {# A float means the digits that it prints, and 0.1 would become 0.10000000149. #}
        {% set printed = 'cast(' ~ value ~ ' as ' ~ hindsight._column_types().text ~ ')' %}
        {% set as_stored = ' as ' ~ stored.name ~ ')' %}
        {{ return('(cast(' ~ printed ~ as_stored ~ ' is distinct from cast(' ~ value ~ as_stored ~ ')') }}
    {% endif %}
    {{ return('(' ~ hindsight._warehouse('scalar_misfit')(value, incoming, stored) ~ ')') }}
{% endmacro %}


{% macro _field_misfits(value, incoming, stored, depth) %}
    {% set conditions = {} %}
    {% for name, field in incoming.fields.items() %}
        {% set field_value = '(' ~ value ~ ').' ~ hindsight._quote(name) %}
        {% if name in stored.fields %}
            {% do conditions.update({name: hindsight._misfit(field_value, field, stored.fields[name], depth)}) %}
        {% else %}
            {% do conditions.update({name: field_value ~ ' is not null'}) %}
        {% endif %}
    {% endfor %}
    {{ return(conditions) }}
{% endmacro %}


{#
    The trip back adds the session's zone again, and takes a float's new digits off. A type that is not taken apart,
    such as a map, must therefore hold the same zones and kinds of float.
#}
{% macro _trip_hides_change(incoming, stored) %}
    {% if 'zone' in incoming and 'zone' in stored %}
        {{ return(incoming.zone != stored.zone) }}
    {% elif incoming.family != stored.family or incoming.family not in ['map', 'union', 'row'] %}
        {{ return(false) }}
    {% endif %}
    {% set parts = '\\btime[\\w()]*?( with time zone)?(?=[,)\\[])|\\b(real|float)\\b' %}
    {{ return(modules.re.findall(parts, incoming.name | lower) != modules.re.findall(parts, stored.name | lower)) }}
{% endmacro %}


{# Whether two structs' shared fields would land in each other's places. #}
{% macro _swaps_fields(incoming, stored) %}
    {% set incoming_order = incoming.fields | select('in', stored.fields) | list %}
    {% set stored_order = stored.fields | select('in', incoming.fields) | list %}
    {{ return(incoming_order != stored_order and hindsight._traits().has_positional_structs) }}
{% endmacro %}
