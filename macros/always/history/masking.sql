{#
    Keeps each section of an error up to the first thing that is not known to be harmless. A value can hold quotes
    and line breaks, so nothing tells where it ends: of the rest, only a few exact phrases are kept.
#}
{% macro _mask_values(error, wordings) %}
    {% if modules.re.search(wordings.raised_by_user, error) %}
        {{ return('  A function raised the exception [masked]') }}
    {% endif %}

    {% set error = modules.re.sub(wordings.python_source, '\\1', error) if 'File "' in error else error %}
    {% set error = modules.re.sub(wordings.bare_value, '\\1[masked]', error) if wordings.bare_value else error %}
    {% set sections = [] %}
    {% for section in modules.re.split(wordings.section_break, error) %}
        {# A trace has many sections, and dbt 2.0 compiles a long pattern anew for each. #}
        {% set is_trace = modules.re.match(wordings.trace, section) %}
        {% do sections.append(section if is_trace else hindsight._mask_section(section, wordings)) %}
    {% endfor %}
    {{ return(sections | join('\n')) }}
{% endmacro %}


{% macro _mask_section(text, wordings) %}
    {% set echo = modules.re.match(wordings.echo, text) %}
    {% if echo %}
        {{ return(echo.group(0) ~ ' [masked]') }}
    {% endif %}

    {% set section = modules.re.sub(wordings.token, '[masked]', text) %}
    {# The bound keeps dbt 2.0's regular expressions within their limit on steps. #}
    {% set start = modules.re.match(wordings.harmless_start, section[:2000]).group(0) %}
    {% if start == section %}
        {{ return(section) }}
    {% endif %}
    {% set endings = modules.re.findall(wordings.harmless_ending, section[start | length:]) | unique | list %}
    {{ return(([start ~ '[masked]'] + endings) | join(' ')) }}
{% endmacro %}


{# A var that was pasted into SQL without quotes comes back as a name, and in the warehouse's letter case. #}
{% macro _mask_vars(error, rules) %}
    {% if 'var_pattern' not in rules %}
        {% set texts = hindsight._var_texts(rules.run_vars) | unique | list %}
        {% set patterns = [] %}
        {# A text sorts after its own start, so the longer is tried first. #}
        {% for text in texts | sort(reverse=true) %}
            {% do patterns.append(modules.re.escape(text)) %}
        {% endfor %}
        {% do rules.update(var_pattern=patterns | join('|')) %}
    {% endif %}
    {{ return(modules.re.sub('(?i)' ~ rules.var_pattern, '[masked]', error) if rules.var_pattern else error) }}
{% endmacro %}


{# The texts in a var that are long enough to be a secret. Shorter ones would match ordinary words. #}
{% macro _var_texts(value) %}
    {% set texts = [] %}
    {% if value is mapping %}
        {% for name, item in value.items() if not (name | string).startswith('hindsight_') %}
            {% do texts.extend(hindsight._var_texts(item)) %}
        {% endfor %}
    {% elif value is iterable and value is not string %}
        {% for item in value %}
            {% do texts.extend(hindsight._var_texts(item)) %}
        {% endfor %}
    {% elif value | string | length >= 6 %}
        {% set text = value | string %}
        {# SQL splits a token at its punctuation, and Postgres cuts a name at 63 bytes. #}
        {% do texts.extend([text] if ' ' in text else [text] + modules.re.findall('\\w{8,63}', text)) %}
    {% endif %}
    {{ return(texts) }}
{% endmacro %}
