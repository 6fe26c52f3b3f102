{# Whether the current target builds into this table's schema, and another target would not. #}
{% macro _is_own_schema(names) %}
    {% set known = hindsight._state('own schemas') %}
    {% if 'identities' not in known %}
        {% do known.update({'identities': hindsight._own_schemas()}) %}
    {% endif %}
    {{ return(hindsight._schema_identity(names) in known.identities) }}
{% endmacro %}


{# The target's schema, and those of its nodes that follow it. One node with a fixed name closes its schema. #}
{% macro _own_schemas() %}
    {% set places = {} %}
    {% set nodes = hindsight._whole_collection('nodes') %}
    {% for unique_id in nodes if unique_id.split('.')[0] in ['model', 'snapshot', 'seed'] %}
        {% set node = nodes[unique_id] %}
        {% if node.schema and node.config.materialized != 'ephemeral' %}
            {% set place = places.setdefault(node.database ~ '.' ~ node.schema, {'node': node, 'is_fixed': false}) %}
            {% set configured = node.config.target_schema or node.config.schema or '' %}
            {% set is_named_in_full = configured | trim | lower == node.schema | lower %}
            {% if is_named_in_full and not place.is_fixed and not hindsight._mentions_target_schema(node) %}
                {% do place.update({'is_fixed': true}) %}
            {% elif configured and configured | trim | lower in node.schema | lower %}
                {# The project's naming rule has added something to the configured name, as in jane_marts. #}
                {% do place.update({'is_derived': true}) %}
            {% endif %}
        {% endif %}
    {% endfor %}

    {% set own = [hindsight._built_schema_identity(target.get('database'), target.schema)] %}
    {% for place in places.values() if not place.is_fixed %}
        {# In another database, even the target's schema name may be the one that production uses. #}
        {% set is_in_target_database = place.node.database | lower == target.get('database') | lower %}
        {% set holds_target_schema = ('_' ~ target.schema ~ '_') | lower in ('_' ~ place.node.schema ~ '_') | lower %}
        {% if is_in_target_database and (holds_target_schema or place.is_derived) %}
            {% do own.append(hindsight._built_schema_identity(place.node.database, place.node.schema)) %}
        {% endif %}
    {% endfor %}
    {{ return(own) }}
{% endmacro %}


{# As in target_schema=target.schema ~ '_snapshots', which looks like a fixed name once dbt has rendered it. #}
{% macro _mentions_target_schema(node) %}
    {% set written = hindsight._written_config(node) %}
    {% set in_code = modules.re.findall('(?:target_|\\b)schema\\s*=([^,\\n]*)', node.raw_code or '') %}
    {% set expressions = [written.get('target_schema'), written.get('schema')] + in_code %}
    {{ return(modules.re.findall('target\\.schema|generate_schema_name', expressions | join(' ')) | length > 0) }}
{% endmacro %}


{% macro _built_schema_identity(database, schema) %}
    {% set relation = api.Relation.create(database=database, schema=schema, identifier='any') %}
    {{ return(hindsight._schema_identity(hindsight._stored_names(relation))) }}
{% endmacro %}


{# Equal only for spellings that surely reach one schema. _schema_key errs the other way, which suits a refusal. #}
{% macro _schema_identity(names) %}
    {% set rules = hindsight._traits() %}
    {% set identity = names.database ~ '"' ~ names.schema[:rules.max_name_bytes] %}
    {{ return(identity | lower if rules.tables_ignore_case else identity) }}
{% endmacro %}


{# Whether hindsight_clone_schemas allows this table's schema. A * stops at a dot, so dbt_* matches no database. #}
{% macro _is_listed_schema(names) %}
    {% set spellings = hindsight._schema_spellings(names) %}
    {% for entry in hindsight._setting('hindsight_clone_schemas') %}
        {% set unquoted = modules.re.sub('["`]', '', entry) | lower %}
        {% set pattern = '^' ~ modules.re.escape(unquoted) | replace('\\*', '[^.]*') ~ '$' %}
        {% for spelling in spellings if modules.re.match(pattern, spelling | lower) %}
            {{ return(true) }}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# How hindsight_clone_schemas can name this table's schema, the shortest way first. #}
{% macro _schema_spellings(names) %}
    {# Postgres cuts a long name, so the end of one must not make it match. #}
    {% set schema = names.schema[:hindsight._traits().max_name_bytes] %}
    {% set in_full = hindsight._schema_text(dict(names, schema=schema)) %}
    {{ return([schema, in_full] if names.database | lower == target.get('database') | lower else [in_full]) }}
{% endmacro %}


{# Whether a node's table may be the very one that production uses, as with a snapshot's fixed target_schema. #}
{% macro _is_shared_table(built, candidates) %}
    {% if hindsight._is_own_schema(built) %}
        {{ return(false) }}
    {% endif %}
    {% for names in candidates if hindsight._schema_key(names) != hindsight._schema_key(built) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}
