import json
import shutil
import socket
import subprocess
import time

import pytest
from driving import links_on_screen, step_on_screen, wait_past_step, wait_until_ready
from playwright.sync_api import expect
from serving import Server

import netsec_core as ns

RUN = "model=seceder&nodes=60&edges=150&p=0.1&seed=7&speed=20"


def pause_and_check(page):
    page.click("#play")
    model = ns.Seceder(nodes=60, edges=150, p=0.1, seed=7)
    model.advance(step_on_screen(page))
    assert links_on_screen(page, 150) == {frozenset(map(str, link)) for link in model.network.links}


def test_a_page_outlives_its_server(explore, tmp_path):
    with Server(tmp_path) as server:
        page = explore(RUN, on=server)
        page.click("#play")
        wait_past_step(page, 10)
        server.kill()
        expect(page.locator("#banner")).to_contain_text("Reconnecting")
        page.wait_for_timeout(1500)
        stalled = step_on_screen(page)
        page.evaluate("""() => {
            const step = document.getElementById("step");
            window.steps = [];
            const observer = new MutationObserver(() => steps.push(parseInt(step.textContent)));
            observer.observe(step, { childList: true });
        }""")
        shutil.rmtree(tmp_path / "cache")
        server.start()
        wait_past_step(page, stalled + 40)
        expect(page.locator("#banner")).to_be_hidden()
        steps = page.evaluate("steps")
        assert steps == sorted(steps)
        assert stalled < steps[0] <= stalled + 6
        pause_and_check(page)


def test_a_page_goes_on_after_a_sleep(explore):
    page = explore(RUN)
    page.click("#play")
    wait_past_step(page, 10)
    debugger = page.context.new_cdp_session(page)
    debugger.send("Debugger.enable")
    asleep = step_on_screen(page)
    debugger.send("Debugger.pause")
    time.sleep(13)  # longer than a worker waits
    debugger.send("Debugger.disable")
    assert step_on_screen(page) < asleep + 100
    wait_past_step(page, asleep + 100)
    pause_and_check(page)


def test_a_failed_worker_leaves_the_run_to_try_again(explore):
    page = explore(f"{RUN}&step=30")
    failed = json.dumps({"error": {"kind": "failed", "message": "The worker failed."}})
    page.route("**/_frames/*/0", lambda route: route.fulfill(body=failed), times=1)
    page.click("#step-once")
    expect(page.locator("#banner")).to_contain_text("The worker failed.")
    assert step_on_screen(page) == 30
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#banner")).to_be_hidden()
    page.click("#play")
    wait_past_step(page, 40)
    pause_and_check(page)


NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


def test_it_works_behind_nginx_under_a_prefix_as_the_docs_say(new_page, tmp_path, request):
    nginx = shutil.which("nginx") or pytest.skip("nginx is not on PATH")
    docs = (request.config.rootpath / "docs" / "deploying.md").read_text(encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public = f"http://localhost:{port}/netsec/"
    with Server(tmp_path / "data", "--public-url", public) as server:
        location = docs.split("```nginx")[1].split("```")[0].replace("8050", str(server.port))
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location), encoding="utf-8")
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                page, failures = new_page(), []
                page.on("response", lambda response: response.status < 400 or failures.append(response.url))
                page.wait_for_timeout(500)
                page.goto(f"{public}?{RUN}")
                wait_until_ready(page)
                page.click("#play")
                wait_past_step(page, 20)
                pause_and_check(page)
                page.click("#share-open")
                expect(page.locator("#share-url")).to_contain_text(f"{public}?model=seceder")
                for link in page.locator(".site-header nav a").evaluate_all(
                    "(all) => all.map((a) => a.href)"
                ):
                    page.goto(link)
                    expect(page.locator("nav [aria-current]")).to_have_js_property("href", link)
                    assert link.startswith(public)
                assert failures == []
            finally:
                proxy.terminate()
