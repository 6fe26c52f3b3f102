{#
    An argument that limits what is changed, or none if it was left out. An empty one, as an unset shell variable
    gives, must not fall back on the default. To tell the two apart, its default in the signature is `undefined`.
#}
{% macro _read_limiting(name, value, kind) %}
    {% if value is not defined %}
        {{ return(none) }}
    {% endif %}

    {% set given = hindsight._read_value(name, value, {'kind': kind}) %}
    {% if not given %}
        {% do hindsight._fail(name ~ ' has no value. Give it one, or leave it out to use the default.') %}
    {% endif %}
    {{ return(given) }}
{% endmacro %}
