{#
    Reads a setting or an argument as people type it, or stops and says what it takes. `rule` has the `kind`
    (one of the readers below), and may have `default`, `required`, `min`, `max`, `choices` and `is_schema`.
#}
{% macro _read_value(name, value, rule) %}
    {% set text = '' if value is none else value | string | trim %}
    {% if text == '' and not rule.get('required') %}
        {{ return(rule.get('default')) }}
    {% endif %}

    {% set readers = {
        'boolean': hindsight._as_boolean,
        'integer': hindsight._as_integer,
        'choice': hindsight._as_choice,
        'list': hindsight._as_list,
        'text': hindsight._as_text,
        'dates': hindsight._as_dates,
        'time_zone': hindsight._as_time_zone,
        'time_of_day': hindsight._as_time_of_day,
        'weekdays': hindsight._as_weekdays,
        'mentions': hindsight._as_mentions,
    } %}
    {% set reader = readers[rule.kind] %}
    {% set reading = reader(value, text, rule) %}
    {% if 'takes' in reading %}
        {% set given = 'got "' ~ reading.get('wrong', text) ~ '".' if text else 'none was given.' %}
        {% do hindsight._fail(name ~ ' takes ' ~ reading.takes ~ ', but ' ~ given) %}
    {% endif %}
    {{ return(reading.value) }}
{% endmacro %}


{# Each of these readers returns the `value`, or what the kind `takes` instead, and may say which part is `wrong`. #}
{% macro _as_boolean(value, text, rule) %}
    {% set other_words = rule.get('choices', []) %}
    {% if text | lower in ['true', 'yes', 'on', '1'] %}
        {{ return({'value': true}) }}
    {% elif text | lower in ['false', 'no', 'off', '0'] %}
        {{ return({'value': false}) }}
    {% elif text | lower in other_words %}
        {{ return({'value': text | lower}) }}
    {% endif %}
    {{ return({'takes': (['true', 'false'] + other_words) | join(' or ')}) }}
{% endmacro %}


{% macro _as_integer(value, text, rule) %}
    {# As in 10,000 or 10_000 or 5.0. #}
    {% set digits = modules.re.sub('[,_](?=[0-9]{3}(?![0-9]))|\\.0$', '', text) %}
    {% if modules.re.match('^[0-9]{1,15}$', digits) and rule.min <= digits | int <= rule.get('max', digits | int) %}
        {{ return({'value': digits | int}) }}
    {% endif %}
    {% set upper_end = ' to ' ~ rule.max if 'max' in rule else ' up' %}
    {{ return({'takes': 'a whole number from ' ~ rule.min ~ upper_end}) }}
{% endmacro %}


{% macro _as_choice(value, text, rule) %}
    {# YAML reads an unquoted off as false. #}
    {% set choice = 'off' if text | lower == 'false' else text | lower %}
    {{ return({'value': choice} if choice in rule.choices else {'takes': 'one of ' ~ rule.choices | join(', ')}) }}
{% endmacro %}


{% macro _as_list(value, text, rule) %}
    {% set refusal = {'takes': 'a name or a list of names'} %}
    {% if value is mapping or value is boolean %}
        {{ return(refusal) }}
    {% endif %}

    {% set is_list = value is iterable and value is not string %}
    {% set items = value if is_list else modules.re.sub('^\\[|\\]$', '', text).split(',') %}
    {% set names = [] %}
    {% for item in items %}
        {% if item is not string and item is not number %}
            {{ return(refusal) }}
        {% endif %}
        {% do names.append(modules.re.sub("^'(.*)'$" ~ '|^"(.*)"$', '\\1\\2', item | string | trim)) %}
    {% endfor %}
    {{ return({'value': names | select | list}) }}
{% endmacro %}


{% macro _as_text(value, text, rule) %}
    {# dbt-spark raises an error at any relation with a database. #}
    {% if rule.get('is_schema') and '.' in text and not target.get('database') %}
        {{ return({'takes': 'just a schema, as this adapter has no databases'}) }}
    {% endif %}

    {% set is_single = value is string or value is not iterable %}
    {{ return({'value': text} if text and is_single and value is not boolean else {'takes': 'one piece of text'}) }}
{% endmacro %}


{% macro _as_dates(value, text, rule) %}
    {# YAML can turn a date into an object. #}
    {% set is_list = value is iterable and value is not string and value is not mapping %}
    {% set dates = hindsight._as_list(value | map('string') | list if is_list else text, text, rule).value %}
    {% for date in dates if not (modules.re.match('^\\d{4}-\\d\\d-\\d\\d$', date) and hindsight._is_real_date(date)) %}
        {{ return({'takes': 'dates such as 2026-12-25', 'wrong': date}) }}
    {% endfor %}
    {{ return({'value': dates}) }}
{% endmacro %}


{# As minutes since midnight. YAML reads an unquoted 7:30 as 450, and 7:30:00 as 27000. A bare 7 could be either. #}
{% macro _as_time_of_day(value, text, rule) %}
    {% set refusal = {'takes': 'a time of day in quotes, such as "07:00"'} %}
    {% if modules.re.match('^[0-9]+$', text) %}
        {% set minutes = text | int // 60 if text | int >= 3600 else text | int %}
        {{ return({'value': minutes} if value is number and minutes >= 60 and minutes <= 1440 else refusal) }}
    {% endif %}

    {% for hour, minute, half in modules.re.findall('^(\\d\\d?)(?::([0-5]\\d)(?::00)?)? ?([ap]m)?$', text | lower) %}
        {% set hours = hour | int % 12 + (12 if half == 'pm' else 0) if half else hour | int %}
        {% set minutes = hours * 60 + (minute or 0) | int %}
        {{ return({'value': minutes} if minutes <= 1440 and hour | int <= (12 if half else 24) else refusal) }}
    {% endfor %}
    {{ return(refusal) }}
{% endmacro %}


{# As numbers, from 0 for Monday. #}
{% macro _as_weekdays(value, text, rule) %}
    {% set week = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] %}
    {% set numbers = [] %}
    {% for name in hindsight._as_list(value, text, rule).get('value') or [text] %}
        {% for day in week if name | length >= 2 and day.startswith(name | lower) %}
            {% do numbers.append(week.index(day)) %}
        {% else %}
            {{ return({'takes': 'a list of days, such as [mon, tue, wed, thu, fri]', 'wrong': name}) }}
        {% endfor %}
    {% endfor %}
    {{ return({'value': numbers | unique | sort}) }}
{% endmacro %}


{% macro _as_time_zone(value, text, rule) %}
    {% if text | upper == 'UTC' %}
        {{ return({'value': 'UTC'}) }}
    {% elif modules.pytz.all_timezones is not defined %}
        {# dbt 2.0 cannot list them, and raises its own error. #}
        {{ return({'value': text}) }}
    {% endif %}

    {% for zone in modules.pytz.all_timezones if zone | lower == text | lower | replace(' ', '_') %}
        {{ return({'value': zone}) }}
    {% endfor %}
    {{ return({'takes': 'a name such as Europe/Berlin'}) }}
{% endmacro %}


{# YAML reads the bare word in `{dry_run}` as null, which must not pass for false. #}
{% macro _read_flag(name, value) %}
    {% if value is none or value | string | trim == '' %}
        {% do hindsight._fail(name ~ ' has no value. Write "' ~ name ~ ': true" or "' ~ name ~ ': false".') %}
    {% endif %}
    {{ return(hindsight._read_value(name, value, {'kind': 'boolean'})) }}
{% endmacro %}


{% macro _read_text(name, value) %}
    {{ return(hindsight._read_value(name, value, {'kind': 'text'})) }}
{% endmacro %}
