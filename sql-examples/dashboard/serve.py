"""Sets up a new Superset, imports the dashboard, and serves it on loopback.

./heapmap dashboard runs this with Superset's port, and with SUPERSET_HOME, SUPERSET_SECRET_KEY and ADMIN_PASSWORD in
the environment. Once standard input ends, the directory heapmap in SUPERSET_HOME is imported, if there is one. This
does what four `superset` commands would, and loads Superset only once. The dashboard needs no setting of Superset's.
"""

import os
import sys
from pathlib import Path

from flask import g
from flask_migrate import upgrade
from jinja2 import ChoiceLoader, DictLoader
from superset.app import create_app
from superset.config import TALISMAN_CONFIG
from werkzeug.serving import make_server

EXPORT = Path(os.environ["SUPERSET_HOME"]) / "heapmap"

# Two habits of Superset's pages that no setting changes.
PAGE_SCRIPT = """
<script nonce="{{ csp_nonce() }}">
  // SQL Lab shows a value as HTML until each browser is told otherwise, in its editor's menu.
  localStorage.sqllab__is_render_html_enabled ??= 'false';
  // A filter forgets what was typed before a comma.
  addEventListener('beforeinput', event => {
    const region = document.evaluate('//h4[. = "Region"]/following::input[1]', document).iterateNext();
    if (event.target === region && event.inputType === 'insertText' && event.data.includes(',')) {
      event.preventDefault();
      document.execCommand('insertText', false, event.data.replaceAll(',', ' '));
    }
  });
</script>
"""


def set_up():
    # These need an application to exist.
    from superset import appbuilder, db, security_manager
    from superset.commands.dashboard.importers.v1 import ImportDashboardsCommand

    upgrade()
    appbuilder.add_permissions(update_perms=True)
    security_manager.sync_role_definitions()
    g.user = security_manager.add_user(
        "admin", "heapmap", "admin", "admin@localhost", security_manager.find_role("Admin"), os.environ["ADMIN_PASSWORD"]
    )
    # The import asks Trino for its catalogs.
    sys.stdin.read()
    files = {path.relative_to(EXPORT).as_posix(): path.read_text("utf-8") for path in EXPORT.rglob("*.yaml")}
    if files:
        ImportDashboardsCommand(files, overwrite=True).run()
    db.session.commit()


def main(port):
    # By default, pages report each visit to another site.
    TALISMAN_CONFIG["content_security_policy"]["img-src"] = ["'self'", "blob:", "data:"]
    app = create_app()
    app.jinja_loader = ChoiceLoader([DictLoader({"tail_js_custom_extra.html": PAGE_SCRIPT}), app.jinja_loader])
    with app.test_request_context():
        set_up()
    make_server("127.0.0.1", port, app, threaded=True).serve_forever()


if __name__ == "__main__":
    main(int(sys.argv[1]))
