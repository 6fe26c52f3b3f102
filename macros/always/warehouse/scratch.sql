{# Scratch tables and trials, for the warehouses that have no transaction to undo a step, or hide a role's rights. #}

{# A name beside `table` that no other invocation has. #}
{% macro _scratch_table(table, purpose) %}
    {% set name = 'hindsight_' ~ purpose ~ '_' ~ local_md5(invocation_id ~ table.identifier) %}
    {{ return(table.incorporate(path={'identifier': name})) }}
{% endmacro %}


{# A commit without a transaction. A statement can be a dict with its `sql`, and the SQL to `undo` it. #}
{% macro _commit_in_steps(statements) %}
    {% set undoing = [] %}
    {% for statement in statements %}
        {% do undoing.append(statement.undo) if statement is mapping and statement.undo %}
        {% set failure = hindsight._warehouse('try_execute')(statement) %}
        {% if failure %}
            {% for sql in undoing | reverse %}
                {% do hindsight._warehouse('try_execute')(sql) %}
            {% endfor %}
            {{ return(failure) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# Statements that gather JSON literals in the table `parts`, and then store all their rows with one insert. #}
{% macro _insert_through(parts, table, columns, select, literals) %}
    {% set definitions = ['part ' ~ hindsight._column_types().text] %}
    {% set statements = [hindsight._warehouse('create_scratch_table')(parts, definitions)] %}
    {% for literal in literals %}
        {% do statements.append(hindsight._warehouse('insert_into')(parts, ['part'], 'values (' ~ literal ~ ')')) %}
    {% endfor %}
    {% set rows = parts ~ ' cross join ' ~ hindsight._warehouse('json_rows')('part').rows %}
    {% do statements.append(hindsight._warehouse('insert_into')(table, columns, select ~ rows)) %}
    {{ return(statements + ['drop table ' ~ parts]) }}
{% endmacro %}


{# Statements that need this right to one of the package's tables, and change nothing. #}
{% macro _harmless_statements(right, table) %}
    {% set scratch = hindsight._scratch_table(table, 'trial') %}
    {% set no_rows = 'select project_name from ' ~ table ~ ' where false' %}
    {{ return({
        'select': [no_rows],
        'insert': ['insert into ' ~ table ~ ' (project_name) ' ~ no_rows],
        'update': ['update ' ~ table ~ ' set project_name = project_name where false'],
        'delete': ['delete from ' ~ table ~ ' where false'],
        'create': ['create table ' ~ scratch ~ ' (number integer)', 'drop table ' ~ scratch],
    }[right]) }}
{% endmacro %}
