{#
    A catalog's type as a dict with its `name` (the text) and `family`. An array has an `element` and a `length`, and
    a struct has `fields`. For the other families, see hindsight_parse_scalar_type.
#}
{% macro _parse_type(text) %}
    {% set name = modules.re.sub('(?i)\\s+(collate\\s+\\S+|not null)$', '', text | trim) %}
    {% set nested = hindsight._parse_nested_type(name) %}
    {% if nested %}
        {{ return(dict(nested, name=name)) }}
    {% endif %}

    {% set word = modules.re.sub('\\(.*\\)|"', '', name | lower) | trim %}
    {% set sizes = modules.re.findall('(?<=[(, ])-?\\d+(?=[,)])', name) | map('int') | list %}
    {{ return(dict(hindsight._warehouse('parse_scalar_type')(word, sizes) or {'family': word}, name=name)) }}
{% endmacro %}


{% macro _parse_nested_type(name) %}
    {% for element, length in modules.re.findall('(?s)^(.*)\\[(\\d*)\\]$', name) %}
        {{ return({'family': 'array', 'element': hindsight._parse_type(element), 'length': length | int or none}) }}
    {% endfor %}

    {# A row whose fields have no names is a family of its own. #}
    {% set wrappers = 'array|struct|object|row(?=\\(")|map|enum' %}
    {% for wrapper, inside in modules.re.findall('(?is)^(' ~ wrappers ~ ')\\s*[(<](.*)[)>]$', name) %}
        {% if wrapper | lower == 'array' %}
            {{ return({'family': 'array', 'element': hindsight._parse_type(inside), 'length': none}) }}
        {% elif wrapper | lower == 'enum' %}
            {{ return({'family': 'text', 'length': none, 'is_enum': true}) }}
        {% elif wrapper | lower == 'map' %}
            {{ return({'family': 'map'}) }}
        {% endif %}
        {{ return({'family': 'struct', 'fields': hindsight._parse_fields(inside)}) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# "a int, b struct(c int, d int)" as each lower-case name with its type. #}
{% macro _parse_fields(text) %}
    {% set fields = {} %}
    {% for field in hindsight._split_at_outer_commas(text, '(<', ')>') %}
        {% for name, type in modules.re.findall('(?s)^\\s*((?:"[^"]*")+|`[^`]*`|\\S+)\\s+(.*)$', field) %}
            {% set unquoted = name[1:-1] | replace('""', '"') if name[0] in '"`' else name %}
            {% do fields.update({unquoted | lower: hindsight._parse_type(type)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}
