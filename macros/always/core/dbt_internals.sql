{#
    Everything that the package uses of dbt that dbt does not document. test_dbt_internals.py checks each macro here
    by itself, so that a change in dbt shows there by name.
#}

{# dbt 2.0 is another program, and hides several of the things below. #}
{% macro _is_dbt_1() %}
    {{ return(dbt_version.startswith('1.')) }}
{% endmacro %}


{# Jinja has no globals. `graph` is the only writable object that dbt shares between hooks and threads. #}
{% macro _shared_dict() %}
    {{ return(graph.setdefault('hindsight', {})) }}
{% endmacro %}


{#
    Calls the macro `action` with `arguments`. Returns a dict with its `result`, or none if it raised an error.
    Jinja has no try. But "is sequence" swallows any error in taking a length, and a loop's length runs its filter.
    dbt 2.0 does not allow that, so there the error is raised.
#}
{% macro _attempt(action, arguments) %}
    {% if not hindsight._is_dbt_1() %}
        {{ return({'result': action(*arguments)}) }}
    {% endif %}

    {% set outcomes = [] %}
    {% for step in ['measure', 'call'] if step == 'measure' or outcomes.append({'result': action(*arguments)}) %}
        {% do loop is sequence %}
    {% endfor %}
    {{ return(outcomes[0] if outcomes else none) }}
{% endmacro %}


{# Jinja never sees an error, but dbt 1 logs it. The last one since the line `mark`, or none. Needs the log file. #}
{% macro _error_logged_since(mark, pattern) %}
    {% set parts = (adapter.config.args.LOG_PATH / 'dbt.log').read_text('utf-8', 'replace').rpartition(mark) %}
    {% set entries = modules.re.split('\\n\\S{0,5}\\d\\d:\\d\\d:\\d\\d\\.\\d{6} ', parts[2]) if parts[1] else [] %}
    {% for entry in entries | reverse %}
        {% for error in modules.re.findall('(?s)^[^\\n]{1,100} adapter: ' ~ pattern, entry) %}
            {{ return(error) }}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# One of the graph's collections, for reading all of it. Newer dbt wraps them, and would serialize every node. #}
{% macro _whole_collection(kind) %}
    {% set collection = graph.get(kind) or {} %}
    {{ return(collection.inner_dict or collection) }}
{% endmacro %}


{# The code of the root project's on-run-end hooks, to see whether one of them records. dbt 2.0 shows none. #}
{% macro _project_end_hooks(index=0) %}
    {% set hook = graph.nodes.get('operation.%s.%s-on-run-end-%s' | format(project_name, project_name, index)) %}
    {{ return([hook.raw_code] + hindsight._project_end_hooks(index + 1) if hook else []) }}
{% endmacro %}


{# The code of one of the root project's macros, or none: to follow a hook's calls, and to notice an override. #}
{% macro _project_macro_code(name) %}
    {% set macros = context.get(project_name) or {} %}
    {% if name not in macros %}
        {{ return(none) }}
    {% endif %}
    {{ return(macros[name].macro.macro_sql if macros[name].macro else name) }}
{% endmacro %}


{# The unique ids of the macros of the project and its packages that a piece of Jinja calls by name. #}
{% macro _macros_called_in(code) %}
    {% set unique_ids = [] %}
    {% for package, name in modules.re.findall('(?<![\\w.])(?:(\\w+)\\.)?(\\w+)\\(', code) %}
        {% set macros = context.get(package or project_name) %}
        {% if macros is mapping and name in macros %}
            {% do unique_ids.append('macro.' ~ (package or project_name) ~ '.' ~ name) %}
        {% endif %}
    {% endfor %}
    {{ return(unique_ids) }}
{% endmacro %}


{#
    By unique id, the code of these macros and of all that they call. It is none where dbt hides it, as dbt 2.0 does.
    Those of dbt, its adapters and this package are left out.
#}
{% macro _macro_codes(unique_ids, codes=none) %}
    {% set codes = {} if codes is none else codes %}
    {% for unique_id in unique_ids if unique_id not in codes %}
        {% set package = unique_id.split('.')[1] %}
        {% set macros = context.get(package) if package not in ['dbt', 'hindsight'] else none %}
        {% set name = unique_id.split('.')[-1] %}
        {% if macros is mapping and name in macros %}
            {% set definition = macros[name].macro %}
            {% do codes.update({unique_id: definition.macro_sql if definition else none}) %}
            {% do hindsight._macro_codes(definition.depends_on.macros, codes) if definition %}
        {% endif %}
    {% endfor %}
    {{ return(codes) }}
{% endmacro %}


{# Whether _macro_codes can tell of every macro that a node runs. #}
{% macro _sees_all_macros() %}
    {{ return(hindsight._is_dbt_1()) }}
{% endmacro %}


{# The vars of dbt_project.yml and vars.yml, with their scopes. var() cannot list them. None on dbt 2.0. #}
{% macro _project_vars() %}
    {{ return(adapter.config.vars.vars if adapter.config is defined else none) }}
{% endmacro %}


{# The names of the installed packages, since each can be the name of a scope of vars. Empty on dbt 2.0. #}
{% macro _installed_packages() %}
    {{ return((adapter.config.dependencies or []) | list if adapter.config is defined else []) }}
{% endmacro %}


{# This command's options by their names on the command line: text, true for a flag, or none. #}
{% macro _given_options() %}
    {% set arguments = hindsight._uniform_arguments() %}
    {% set given = {'no-print': arguments.get('print') is false} %}
    {% for name in ['defer', 'favor-state', 'full-refresh', 'fail-fast'] %}
        {% do given.update({name: true if arguments.get(name | replace('-', '_')) else none}) %}
    {% endfor %}

    {% for name in [
        'target', 'profile', 'project-dir', 'profiles-dir', 'state', 'defer-state',
        'event-time-start', 'event-time-end', 'log-format', 'indirect-selection',
    ] %}
        {# dbt fills in the folders that were not given. #}
        {% set is_default = name[-4:] == '-dir' and ' --' ~ name not in (arguments.invocation_command or '') %}
        {% set value = arguments.get(name | replace('-', '_')) %}
        {% do given.update({name: value | string if value and not is_default else none}) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{# Whether this command reads only part of the data. #}
{% macro _is_partial_run() %}
    {% set arguments = hindsight._uniform_arguments() %}
    {{ return(true if arguments.empty or arguments.sample else false) }}
{% endmacro %}


{# In an on-run-end hook, whether an on-run-start hook has kept all nodes from running. dbt then gives no results. #}
{% macro _was_stopped_at_start() %}
    {% if results or not hindsight._is_dbt_1() %}
        {{ return(false) }}
    {% endif %}
    {% for unique_id in selected_resources %}
        {% set is_node = unique_id in graph.nodes and graph.nodes[unique_id].config.materialized != 'ephemeral' %}
        {% if is_node or unique_id.split('.')[0] in ['source', 'unit_test'] %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# Where the manifest of --defer --state has this node of the graph, or none. #}
{% macro _deferred_relation(node) %}
    {{ return(hindsight._node_relation(node.defer_relation) if node.defer_relation else none) }}
{% endmacro %}


{# The ids of the ephemeral models that dbt put into a result's node. #}
{% macro _inlined_ids(node) %}
    {{ return((node.extra_ctes or []) | map(attribute='id') | unique(case_sensitive=true) | list) }}
{% endmacro %}


{# A node's config as the project wrote it. Only that shows whether a value depends on the run. #}
{% macro _written_config(node) %}
    {{ return(node.unrendered_config or {}) }}
{% endmacro %}


{#
    For each node's id, whether its `enabled` may hold a condition. dbt shows a condition as text, but for generic
    tests, sources and under an old flag only as true. For unit tests, and generic tests on dbt 2.0, it shows nothing.
#}
{% macro _has_conditional_enabled(nodes_by_id) %}
    {% set is_dbt_1 = hindsight._is_dbt_1() %}
    {% set shows_text = invocation_args_dict.state_modified_compare_more_unrendered_values or not is_dbt_1 %}
    {% set answers = {} %}
    {% for unique_id, node in nodes_by_id.items() %}
        {% set written = (node.unrendered_config or {})['enabled'] %}
        {% set is_hidden = unique_id[:10] == 'unit_test.' or (not is_dbt_1 and node.test_metadata) %}
        {% set is_constant = written is true and shows_text and unique_id[:7] != 'source.' and not node.test_metadata %}
        {# An "if" around config(enabled=false) leaves no config in the runs that have the node. #}
        {% set is_in_code = 'enabled=false' in node.raw_code | lower | replace(' ', '') %}
        {% set is_conditional = is_hidden or is_in_code or (written is defined and not is_constant) %}
        {% do answers.update({unique_id: is_conditional}) %}
    {% endfor %}
    {{ return(answers) }}
{% endmacro %}


{# Each group's owner, by name. dbt 2.0 nests a group's fields. #}
{% macro _group_owners() %}
    {% set owners = {} %}
    {% for group in graph.groups.values() %}
        {% do owners.update({group.get('__common_attr__', group).name: group.get('__group_attr__', group).owner}) %}
    {% endfor %}
    {{ return(owners) }}
{% endmacro %}


{# An ephemeral model has no result. Only the message of a child that it made dbt skip names it. #}
{% macro _ephemerals_named_in(skip_message) %}
    {{ return(modules.re.findall('referenced ephemeral model (\\S+)', skip_message or '')) }}
{% endmacro %}


{# Whether this run failed to compile a node of the graph. Only some versions of dbt keep the graph up to date. #}
{% macro _was_never_compiled(node) %}
    {% set start_hook = graph.nodes.get('operation.hindsight.hindsight-on-run-start-0') %}
    {{ return(true if start_hook and start_hook.compiled and not node.compiled else false) }}
{% endmacro %}


{# Whether dbt's Python called this macro, as it does to widen a column. `model` is then the macro, not a node. #}
{% macro _is_called_by_adapter() %}
    {{ return(model.unique_id.startswith('macro.')) }}
{% endmacro %}


{# Whether dbt has staged the running node's rows, and not yet written them. It names the results of both steps. #}
{% macro _is_between_staging_and_writing() %}
    {% for name in ['create_tmp_relation', 'build_snapshot_staging_relation'] if load_result(name) %}
        {# A result can be loaded only once. #}
        {% do store_raw_result(name) %}
        {{ return(not load_result('main')) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# Whether dbt dispatches this macro of its own, so that a package can override it. That varies with dbt-adapters. #}
{% macro _is_dispatched_by_dbt(name) %}
    {{ return(true if dbt['default__' ~ name] else false) }}
{% endmacro %}


{#
    The macro that dbt would have called without our override. dbt.NAME would call the override again.
    dbt's namespace holds the macros of this adapter, those of its parents, and the defaults.
#}
{% macro _dbt_own(name) %}
    {% if dbt[adapter.type() ~ '__' ~ name] %}
        {{ return(dbt[adapter.type() ~ '__' ~ name]) }}
    {% endif %}

    {# Only dbt 1 can list the namespace. #}
    {% set suffix = '__' ~ name %}
    {% for key in (dbt if hindsight._is_dbt_1() else []) if key[-(suffix | length):] == suffix %}
        {% if key != 'default' ~ suffix %}
            {{ return(dbt[key]) }}
        {% endif %}
    {% endfor %}
    {{ return(dbt['default' ~ suffix]) }}
{% endmacro %}


{# dbt fills its cache of relations before any hook. Without this, it would not see a table that a hook has made. #}
{% macro _add_to_dbt_cache(table, replaces_another=false) %}
    {% if replaces_another %}
        {% do adapter.cache_dropped(table) %}
    {% endif %}
    {% do adapter.cache_added(table) %}
{% endmacro %}


{# A materialization must leave a result called "main", also when it sends no statement. #}
{% macro _set_model_result(words) %}
    {% do store_raw_result('main', message=words, code=words, rows_affected=-1) %}
{% endmacro %}
