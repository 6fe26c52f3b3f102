{% macro _looks_like_setting(key) %}
    {{ return((key | string | lower)[:10] in ['hindsight_', 'hindsight-', 'hindsight.']) }}
{% endmacro %}


{# YAML reads `name:value` and `name=value` as one key. The value may be a secret, so it is cut off. #}
{% macro _typed_name(key) %}
    {{ return(modules.re.sub('(?s)([:=\\s]).+', '\\1...', key | string)) }}
{% endmacro %}


{# What to type instead of `key`. A `prefix` that all `names` have is not compared, or all would look near. #}
{% macro _spelling_hint(key, names, prefix='') %}
    {% set typed = hindsight._typed_name(key) %}
    {% set stem = modules.re.sub('[:=\\s].*', '', typed)[prefix | length:] %}
    {% set nearest = hindsight._nearest_names(stem, names | map('replace', prefix, '') | list) %}
    {% if not nearest %}
        {{ return('Use one of: ' ~ names | join(', ') ~ '.') }}
    {% endif %}

    {% set question = 'Did you mean ' ~ prefix ~ nearest[0] ~ '?' %}
    {% if typed.endswith('...') %}
        {{ return(question ~ ' Put a colon and a space between the name and its value.') }}
    {% endif %}
    {{ return(question) }}
{% endmacro %}
