{% macro _say(message) %}
    {% do log('hindsight: ' ~ message, info=true) %}
{% endmacro %}


{# For what many nodes would say alike: only the first one does. #}
{% macro _say_once(message) %}
    {% if hindsight._state('said once').setdefault(message, model.unique_id) == model.unique_id %}
        {% do hindsight._say(message) %}
    {% endif %}
{% endmacro %}


{% macro _fail(message) %}
    {% do exceptions.raise_compiler_error('hindsight: ' ~ message) %}
{% endmacro %}


{# What an operation answers. Unlike a log line, it shows under --quiet. #}
{% macro _answer(message) %}
    {% do print('hindsight: ' ~ message) %}
{% endmacro %}


{# "1,200" #}
{% macro _number_text(number) %}
    {{ return(modules.re.sub('(?<=[0-9])(?=(?:[0-9]{3})+$)', ',', number | int | string)) }}
{% endmacro %}


{# "1 row", "1,200 rows" #}
{% macro _count_text(number, noun) %}
    {% set ending = '' if number == 1 else 's' %}
    {{ return(hindsight._number_text(number) ~ ' ' ~ noun ~ ending) }}
{% endmacro %}


{# "a, b and 3 more" #}
{% macro _list_text(texts, limit) %}
    {% set rest = texts | length - limit %}
    {{ return(texts[:limit] | join(', ') ~ (' and ' ~ hindsight._number_text(rest) ~ ' more' if rest > 0 else '')) }}
{% endmacro %}


{# Rows of texts as indented lines whose columns line up. #}
{% macro _aligned(rows) %}
    {% set widths = [] %}
    {% for cell in rows[0] %}
        {% set position = loop.index0 %}
        {% set lengths = [] %}
        {% for row in rows %}
            {% do lengths.append(row[position] | length) %}
        {% endfor %}
        {% do widths.append(lengths | max) %}
    {% endfor %}

    {% set lines = [] %}
    {% for row in rows %}
        {% set cells = [] %}
        {% for cell in row %}
            {% do cells.append(cell if loop.last else cell ~ ' ' * (widths[loop.index0] - cell | length)) %}
        {% endfor %}
        {% do lines.append('  ' ~ cells | join('   ')) %}
    {% endfor %}
    {{ return(lines | join('\n')) }}
{% endmacro %}


{% macro _one_line(text, limit=300) %}
    {% set line = modules.re.sub('\\s+', ' ', text | string) | trim %}
    {{ return(line if line | length <= limit else line[:limit - 3] ~ '...') }}
{% endmacro %}


{% macro _without_colours(text) %}
    {{ return(modules.re.sub('\\x1b\\[[0-9;]*m', '', text)) }}
{% endmacro %}


{# A word that a shell passes on unchanged, for commands that the user will paste. #}
{% macro _shell_word(word) %}
    {{ return(word if modules.re.match('^[\\w.,:+/-]+$', word) else "'" ~ word | replace("'", "'\\''") ~ "'") }}
{% endmacro %}
