{#
    Decides a call of alter_column_type. dbt widens strings before the guard can see the incoming rows, so that is
    held back for _guard_incoming to judge. Where dbt will show the guard no rows, it is judged here.
#}
{% macro _allows_alter(relation, column_name, new_column_type) %}
    {% set node = hindsight._node_that_dbt_alters(relation) %}
    {% if not node or hindsight._guard_mode(node) == 'off' %}
        {{ return(true) }}
    {% endif %}

    {% set materialization = node.config.materialized %}
    {% set rows_will_follow = materialization == 'snapshot'
        or (materialization == 'incremental' and hindsight._sees_incoming_rows()) %}
    {% if rows_will_follow and hindsight._is_widening() %}
        {% do hindsight._held_widenings(relation).update({column_name: new_column_type}) %}
        {{ return(false) }}
    {% endif %}
    {{ return(hindsight._allows_alter_unseen(node, relation, column_name, new_column_type)) }}
{% endmacro %}


{# The node whose column dbt is altering of its own accord. None if the call is the user's, or was checked already. #}
{% macro _node_that_dbt_alters(relation) %}
    {% if not execute or flags.WHICH == 'run-operation' or not hindsight._is_supported() %}
        {{ return(none) }}
    {% elif hindsight._is_called_by_adapter() %}
        {{ return(hindsight._node_of(relation)) }}
    {% elif relation.identifier | lower != model.alias | lower %}
        {{ return(none) }}
    {% endif %}

    {% set is_sync = model.config.on_schema_change == 'sync_all_columns' %}
    {% set is_unseen_sync = is_sync and not hindsight._sees_incoming_rows() %}
    {{ return(model if is_unseen_sync or hindsight._is_widening() else none) }}
{% endmacro %}


{# dbt 2.0 widens from within the node, like a user's hook. But no hook runs between staging and the guard's check. #}
{% macro _is_widening() %}
    {% if hindsight._is_dbt_1() %}
        {{ return(hindsight._is_called_by_adapter()) }}
    {% endif %}
    {% set is_checked = hindsight._check_key() in hindsight._state('harmless columns') %}
    {{ return(not is_checked and hindsight._is_between_staging_and_writing()) }}
{% endmacro %}


{# By the types alone. A narrower type is passed over, and a wider one stops the node. #}
{% macro _allows_alter_unseen(node, relation, column_name, new_column_type) %}
    {% set stored = hindsight._describe_columns([relation])[0] | selectattr('name', 'equalto', column_name) | first %}
    {% set new_type = hindsight._parse_type(new_column_type) %}
    {% if stored and hindsight._is_lossless(new_type, hindsight._parse_type(stored.type)) %}
        {{ return(false) }}
    {% endif %}

    {% set finding = {
        'name': column_name,
        'stored_type': stored.type if stored else '?',
        'incoming_type': new_column_type,
        'is_retyped': true,
    } %}
    {% set change = '  ' ~ column_name ~ '   ' ~ hindsight._type_change_text(finding) %}
    {% if hindsight._guard_mode(node) == 'warn' %}
        {% do hindsight._warn_of_drift(node, relation, [finding], change) %}
        {{ return(true) }}
    {% endif %}

    {% set materialization = node.config.materialized %}
    {% set culprit = 'the materialization ' ~ materialization %}
    {% if materialization == 'incremental' %}
        {% set culprit = 'dbt-adapters before 1.22.5' %}
    {% endif %}
    {% do hindsight._note_stopped_node(node, [finding]) %}
    {% do hindsight._fail([
        node.name ~ ' would change 1 column type, so it was stopped.',
        change,
        'There is no backup and no count of rows: the guard is incomplete here, because '
            ~ culprit ~ ' does not show it the incoming rows.',
        hindsight._ways_forward(node, relation, [finding]),
    ] | join('\n')) %}
{% endmacro %}


{% macro _sees_incoming_rows() %}
    {{ return(hindsight._is_dispatched_by_dbt('process_schema_changes')) }}
{% endmacro %}


{# Column name to new type. By thread, because batches of one model can run side by side. #}
{% macro _held_widenings(relation) %}
    {% set key = [thread_id, relation.schema, relation.identifier] | join(' ') | lower %}
    {{ return(hindsight._state('held widenings').setdefault(key, {})) }}
{% endmacro %}


{% macro _take_held_widenings(relation) %}
    {% set held = hindsight._held_widenings(relation) %}
    {% set taken = dict(held) %}
    {% do held.clear() %}
    {{ return(taken) }}
{% endmacro %}


{# Indexed once, and only in a run where dbt widens a column. Not from selected_resources: a retry leaves that empty. #}
{% macro _node_of(relation) %}
    {% set state = hindsight._state('nodes by relation') %}
    {% if 'index' not in state %}
        {% set index = {} %}
        {% for unique_id in graph.nodes.keys() if unique_id.split('.')[0] in ['model', 'snapshot'] %}
            {% set node = graph.nodes[unique_id] %}
            {% do index.update({(node.database, node.schema, node.alias) | join(' ') | lower: unique_id}) %}
        {% endfor %}
        {% do state.update({'index': index}) %}
    {% endif %}
    {% set unique_id = state.index.get((relation.database, relation.schema, relation.identifier) | join(' ') | lower) %}
    {{ return(graph.nodes[unique_id] if unique_id else none) }}
{% endmacro %}
