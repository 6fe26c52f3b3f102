{# Who hears of what. #}

{% macro _filter_keys(names) %}
    {% set keys = [] %}
    {% for name in names or [] %}
        {% do keys.append(hindsight._owner_key(name)) %}
    {% endfor %}
    {{ return(keys | unique | sort) }}
{% endmacro %}


{# A stored owner is one name, or several joined by commas. "none" stands for no owner. #}
{% macro _owners_of(row) %}
    {% set names = (row.owner or '').split(',') | map('trim') | select | list %}
    {{ return(hindsight._filter_keys(names + [row.owner or 'none'])) }}
{% endmacro %}


{# A test has the tags of what it tests too. #}
{% macro _tags_of(row) %}
    {{ return(hindsight._filter_keys(([row.tags, row.tested_tags] | select | join(',')).split(',') | select | list)) }}
{% endmacro %}


{# A job that died or is silent concerns every channel, since none of its nodes ran. #}
{% macro _is_for_channel(row, request) %}
    {% if row.resource_type in ['run', 'job'] or not (request.owners or request.tags) %}
        {{ return(true) }}
    {% endif %}

    {% set has_owner = not request.owners or hindsight._owners_of(row) | select('in', request.owners) | list %}
    {% set has_tag = not request.tags or hindsight._tags_of(row) | select('in', request.tags) | list %}
    {{ return(true if has_owner and has_tag else false) }}
{% endmacro %}


{# "slack", "teams owner:finance tag:daily warnings". The command puts a `destination`'s name first. #}
{% macro _channel_name(request) %}
    {% set parts = [
        request.format,
        'owner:' ~ request.owners | join(',') if request.owners else none,
        'tag:' ~ request.tags | join(',') if request.tags else none,
        'warnings' if request.include_warnings else none,
    ] %}
    {% set names = [request.destination] + ([request.channel] if request.channel else parts) %}
    {{ return(names | select | join(' ') | lower) }}
{% endmacro %}


{# Good news calls nobody. #}
{% macro _owners_to_call(changes) %}
    {% set owners = [] %}
    {% for change in changes if change.change in ['broke', 'late', 'worsened', 'reminder', 'unusual'] %}
        {% do owners.extend([change.owner or 'none'] + (change.affected_owners or [])) %}
    {% endfor %}
    {{ return(owners | unique | list) }}
{% endmacro %}


{% macro _mention_ids(owners, chat) %}
    {% set mentions = hindsight._setting('hindsight_mentions') %}
    {% set ids = [] %}
    {% for owner in owners if mentions %}
        {% for key in hindsight._owners_of({'owner': owner}) %}
            {% do ids.extend(mentions.get(key, {}).get(chat, [])) %}
        {% endfor %}
    {% endfor %}
    {{ return((ids | unique | list)[:30]) }}
{% endmacro %}
