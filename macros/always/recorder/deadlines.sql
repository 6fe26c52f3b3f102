{#
    Each run stores all of the project's deadlines, selected or not, so that a day without a run is known to be missed.
    history/deadlines.sql reads this JSON. It stays the same from run to run, until a deadline or the clocks change.
#}
{% macro _stored_deadlines(invocation) %}
    {% set now = hindsight._seconds_of(invocation.started_at) %}
    {% set exposure_owners = hindsight._exposure_owners() %}
    {% set clocks = {} %}
    {% set entries = [] %}
    {# A test can inherit the meta of what it tests. #}
    {% for unique_id, meta in hindsight._state('deadlines') | dictsort if 'test' not in unique_id.split('.')[0] %}
        {% set is_exposure = unique_id.startswith('exposure.') %}
        {% set node = graph.exposures[unique_id] if is_exposure else hindsight._graph_node(unique_id) %}
        {% set zone = hindsight._node_setting('hindsight_time_zone', node) %}
        {% if zone not in clocks %}
            {% set offsets = hindsight._zone_offsets(zone, now - 2 * 86400, now + 366 * 86400) %}
            {% set changes = offsets[1:] + [dict(offsets[-1], since=0)] * 2 %}
            {% do clocks.update({zone: [
                offsets[0].offset, changes[0].since, changes[0].offset, changes[1].since, changes[1].offset
            ]}) %}
        {% endif %}

        {% set members = hindsight._deadline_members(unique_id) %}
        {% set days = hindsight._read_value('days', meta.get('hindsight_due_days'), {'kind': 'weekdays'}) %}
        {% if 'build:' in members | join %}
            {% do entries.append([
                unique_id,
                hindsight._short_name(unique_id),
                hindsight._owner(node, exposure_owners[node.name] if is_exposure else none),
                (node.tags or []) | join(','),
                members | join(','),
                zone,
                (days or range(7)) | join,
                hindsight._read_value('time', meta.hindsight_due_by, {'kind': 'time_of_day'}) * 60,
            ] + clocks[zone]) %}
        {% else %}
            {% do hindsight._say(node.name ~ ' has no deadline, as it is no model or snapshot, and reads none.') %}
        {% endif %}
    {% endfor %}

    {% set json = tojson(entries) %}
    {% if hindsight._max_bytes(json) > hindsight._statement_share(0.2) %}
        {% do hindsight._say('no deadline is watched, because there are too many. Put them on the last models only.') %}
        {{ return(none) }}
    {% endif %}
    {{ return(json if entries else none) }}
{% endmacro %}


{#
    What must be ready: the node itself, or for one that has no table, what it reads. Each is an id after "build:", or
    after "tests:" if only its tests count.
#}
{% macro _deadline_members(unique_id) %}
    {% set kind = unique_id.split('.')[0] %}
    {% set collections = {
        'exposure': 'exposures',
        'metric': 'metrics',
        'semantic_model': 'semantic_models',
        'saved_query': 'saved_queries',
    } %}
    {% set node = graph.get(collections.get(kind, 'nodes'), {}).get(unique_id) %}
    {% if not node or (kind not in collections and node.config.materialized != 'ephemeral') %}
        {{ return([('build:' if kind in ['model', 'snapshot'] else 'tests:') ~ unique_id]) }}
    {% endif %}

    {% set members = [] if kind in collections else ['tests:' ~ unique_id] %}
    {% for parent in node.depends_on.nodes or [] %}
        {% do members.extend(hindsight._deadline_members(parent)) %}
    {% endfor %}
    {{ return(members | unique(case_sensitive=true) | sort) }}
{% endmacro %}
