"""Uploads and downloads. Playwright downloads by a click, and its title is then the name that it is offered."""

import base64

from deskwork.tasks.site import Response
from support.browsing.scenario import Differs, Scenario, step

DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
NAMES = "say([...%s.files].map(each => each.name + each.size).join('+') || 'none')"
CLICK_ONLY = Differs("a click on a picture saves nothing", None)


def attachment(disposition):
    return Response(b"x", content_type="text/plain", headers={"content-disposition": f"attachment; {disposition}"})


PAGES = {
    "/dot.png": Response(base64.b64decode(DOT), content_type="image/png"),
    "/get": Response(b"a,b\n", content_type="text/csv"),
    "/starred": attachment("filename=\"mar_es.txt\"; filename*=UTF-8''mar%C3%A9es.txt"),
    "/quoted": attachment('filename="one; two.txt"'),
    "/served": attachment("filename=served.txt"),
    "/signed": lambda request: attachment(f"filename={request.query.get('key', 'unsigned')}.txt"),
    "/posted": lambda request: attachment(f"filename={request.form['name']}.txt"),
}


def field(attributes=""):
    return f'<input type=file id=File aria-label=File {attributes} onchange="{NAMES % "this"}">'


def upload(target, *paths):
    return step("upload", target, path=list(paths))


def saves(name, html, saved, **more):
    return Scenario(name, html, [step("download", "Get")], says=f"/Downloads/{saved}", **more)


SCENARIOS = [
    Scenario("two files", field("multiple"), [upload("File", "a.txt", "b.txt")], "a.txt3+b.txt3"),
    Scenario("two files for one", field(), [upload("File", "a.txt", "b.txt")], refused="one file at a time"),
    Scenario("no files", field(), [upload("File", "a.txt"), upload("File")], "a.txt3 none"),
    Scenario(
        "to a disabled field",
        field("disabled"),
        [upload("File", "a.txt")],
        refused="disabled",
        playwright=Differs("it does not look", "a.txt3"),
    ),
    Scenario("of another kind", field("accept=image/*"), [upload("File", "a.txt")], "a.txt3", says="asks for image/*"),
    Scenario(
        "through a label",
        "<label id=Attach for=File>Attach</label>" + field("hidden"),
        [upload("Attach", "a.txt")],
        "a.txt3",
    ),
    Scenario(
        "through a field that is in no page",
        f"""<button id=Attach onclick="const made = document.createElement('input'); made.type = 'file';
            made.onchange = () => {NAMES % "made"}; made.click()">Attach</button>""",
        [upload("Attach", "a.txt")],
        "a.txt3",
    ),
    Scenario(
        "two files through a button for one",
        "<button id=Attach onclick=$('File').click()>Attach</button>" + field("hidden"),
        [upload("Attach", "a.txt", "b.txt")],
        refused="one file at a time",
    ),
    Scenario(
        "dropped",
        f"""<p id=Here ondragover="return false" ondrop="{NAMES % "event.dataTransfer"}; return false">Here</p>""",
        [upload("Here", "a.txt", "b.txt")],
        "a.txt3+b.txt3",
        playwright=Differs("its files go only to a field", None),
    ),
    saves("named by its link", "<a id=Get href=/get?id=7 download=tides.csv>Get</a>", "tides.csv"),
    saves("named by its server first", "<a id=Get href=/served download=other.txt>Get</a>", "served.txt"),
    saves("named in UTF-8", "<a id=Get href=/starred>Get</a>", "marées.txt"),
    saves("named in quotes", "<a id=Get href=/quoted>Get</a>", "one; two.txt"),
    saves("held in its link", "<a id=Get href='data:text/csv,a%2Cb' download=held>Get</a>", "held.csv"),
    saves(
        "held by the page",
        "<a id=Get download=blob.txt>Get</a><script>Get.href = URL.createObjectURL(new Blob(['x']))</script>",
        "blob.txt",
    ),
    saves("signed by a script", "<a id=Get href=/signed onclick=\"search = 'key=k7'\">Get</a>", "k7.txt"),
    saves("posted", "<form method=post action=/posted><button id=Get name=name value=p>Get</button></form>", "p.txt"),
    saves("in a new tab", "<button id=Get onclick=window.open('/signed?key=tab')>Get</button>", "tab.txt"),
    saves(
        "a picture", f"<img id=Get alt=Get src='data:image/png;base64,{DOT}'>", "download.png", playwright=CLICK_ONLY
    ),
]
