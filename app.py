"""`python app.py` opens the dashboard, and `app:server` is the same for a WSGI server."""

import os

from netsec_dashboard.components.command import main

if __name__ == "__main__":
    main()
else:
    from netsec_dashboard.components.dashboard import create_dashboard
    from netsec_dashboard.components.site import Site

    from netsec_core.files.data_folder import data_folder

    server = create_dashboard(Site(data_folder(), os.environ.get("NETSEC_PUBLIC_URL"))).server
