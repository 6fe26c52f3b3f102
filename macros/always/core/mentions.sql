{# Reads hindsight_mentions: for each owner in lower case, a list of ids for each chat. See _read_value. #}
{% macro _as_mentions(value, text, rule) %}
    {% set refusal = {
        'takes': 'owners with their chat ids, such as {finance: {slack: [U012AB, S034CD], teams: [lead@example.com]}}'
            ~ " (Slack's member or group ids, not names)",
    } %}
    {% set by_owner = fromyaml(value) if value is string else value %}
    {% if by_owner is not mapping %}
        {{ return(refusal) }}
    {% endif %}

    {% set mentions = {} %}
    {% for owner, by_chat in by_owner.items() %}
        {% if by_chat is not mapping %}
            {{ return(refusal) }}
        {% endif %}
        {% for chat, given in by_chat.items() %}
            {% set ids = hindsight._chat_ids(chat | lower, given) %}
            {% if ids is none %}
                {{ return(refusal) }}
            {% endif %}
            {% do mentions.setdefault(hindsight._owner_key(owner), {}).update({chat | lower: ids}) %}
        {% endfor %}
    {% endfor %}
    {{ return({'value': mentions}) }}
{% endmacro %}


{# The bare ids, or none if one is not an id. People paste them with the marks of a mention. #}
{% macro _chat_ids(chat, given) %}
    {% set patterns = {
        'slack': '^<?(?:@|!subteam\\^)?([UWS][A-Z0-9]{2,30})>?$',
        'teams': "^([\\w.+'-]{1,100}@[\\w.-]{1,100}|[0-9a-fA-F-]{36})$",
    } %}
    {% set listed = hindsight._as_list(given or [], given | string, {}) %}
    {% if chat not in patterns or 'takes' in listed %}
        {{ return(none) }}
    {% endif %}

    {% set ids = [] %}
    {% for item in listed.value %}
        {% do ids.extend(modules.re.findall(patterns[chat], item)) %}
    {% endfor %}
    {{ return(ids if ids | length == listed.value | length else none) }}
{% endmacro %}


{# "@Finance" and "finance" are one owner. #}
{% macro _owner_key(owner) %}
    {{ return((owner | string | trim | lower).lstrip('@')) }}
{% endmacro %}
