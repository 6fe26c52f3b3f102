{# Who hears of what. #}

{% macro _filter_keys(names) %}
    {% set keys = [] %}
    {% for name in names or [] %}
        {% do keys.append(hindsight._owner_key(name)) %}
    {% endfor %}
    {{ return(keys | unique | sort) }}
{% endmacro %}


{# A stored owner is one name, or several joined by commas. #}
{% macro _owners_of(row) %}
    {{ return(hindsight._filter_keys((row.owner or '').split(',') | map('trim') | select | list)) }}
{% endmacro %}


{# A job that died concerns every channel, since none of its nodes ran. A test has the tags of what it tests too. #}
{% macro _is_for_channel(row, request) %}
    {% if row.resource_type == 'run' or not (request.owners or request.tags) %}
        {{ return(true) }}
    {% endif %}

    {% set owners = hindsight._owners_of(row) + [hindsight._owner_key(row.owner or 'none')] %}
    {% set tags = hindsight._filter_keys(([row.tags, row.tested_tags] | select | join(',')).split(',')) %}
    {% set has_owner = not request.owners or owners | select('in', request.owners) | list %}
    {% set has_tag = not request.tags or tags | select('in', request.tags) | list %}
    {{ return(true if has_owner and has_tag else false) }}
{% endmacro %}


{# "slack", "teams owner:finance tag:daily warnings" #}
{% macro _channel_name(request) %}
    {% set parts = [
        request.format,
        'owner:' ~ request.owners | join(',') if request.owners else none,
        'tag:' ~ request.tags | join(',') if request.tags else none,
        'warnings' if request.include_warnings else none,
    ] %}
    {{ return((request.channel or parts | select | join(' ')) | lower) }}
{% endmacro %}


{# The chat's ids for the owners of these changes. Good news calls nobody. #}
{% macro _mention_ids(changes, chat) %}
    {% set mentions = hindsight._setting('hindsight_mentions') %}
    {% set ids = [] %}
    {% for change in changes if mentions and change.change in ['broke', 'unusual'] %}
        {% for owner in hindsight._owners_of(change) + [hindsight._owner_key(change.owner or 'none')] %}
            {% do ids.extend(mentions.get(owner, {}).get(chat, [])) %}
        {% endfor %}
    {% endfor %}
    {{ return((ids | unique | list)[:30]) }}
{% endmacro %}
