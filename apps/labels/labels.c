/* Turning pages into files. */
#include "labels/pages.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "common/outputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double POINTS_A_MM = 72 / 25.4;

typedef struct press {
    pen pen;
    page_plan plan;
    bool svg;
    pw_box box;
} press;

static cairo_status_t collect(void *out, const unsigned char *data, unsigned size) {
    return fwrite(data, 1, size, out) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
}

static bool render(press *job, int first, int count, FILE *out, pw_error *error) {
    pen *p = &job->pen;
    double width = job->plan.width * POINTS_A_MM, height = job->plan.height * POINTS_A_MM;
    cairo_surface_t *surface;
    if (job->svg) {
        surface = p->call.cairo_svg_surface_create_for_stream(collect, out, width, height);
        p->call.cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    } else {
        surface = p->call.cairo_pdf_surface_create_for_stream(collect, out, width, height);
    }
    p->canvas = p->call.cairo_create(surface);
    p->call.cairo_scale(p->canvas, POINTS_A_MM, POINTS_A_MM);
    p->call.cairo_set_line_join(p->canvas, CAIRO_LINE_JOIN_ROUND);
    p->call.cairo_set_line_cap(p->canvas, CAIRO_LINE_CAP_ROUND);
    for (int page = first; page < first + count; page++) {
        if (job->svg) {
            pen_rectangle(p, (area){0, 0, job->plan.width, job->plan.height},
                          (paint){PAPER, NO_PAINT, 0});
        }
        pages_draw(p, &job->plan, page, &job->box);
        p->call.cairo_show_page(p->canvas);
    }
    cairo_status_t status = p->call.cairo_status(p->canvas);
    p->call.cairo_destroy(p->canvas);
    p->call.cairo_surface_finish(surface);
    status = status ? status : p->call.cairo_surface_status(surface);
    p->call.cairo_surface_destroy(surface);
    return !status || pw_fail(error, PW_ERROR_SYSTEM, "cannot draw the labels: %s",
                              p->call.cairo_status_to_string(status));
}

static bool write_pages(press *job, int first, int count, const char *path, pw_error *error) {
    char *content = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&content, &size);
    if (!out) {
        return pw_fail_errno(error, "write", path);
    }
    bool ok = render(job, first, count, out, error);
    ok = (fclose(out) == 0 || pw_fail_errno(error, "write", path)) && ok &&
         pw_write_file(path, content, size, error);
    free(content);
    return ok;
}

bool labels_page_path(const char *path, int page, char *page_path, pw_error *error) {
    const char *ending = strrchr(path, '.');
    if (page == 0 || !ending) {
        return pw_path_format(page_path, error, "%s", path);
    }
    return pw_path_format(page_path, error, "%.*s-%d%s", (int)(ending - path), path, page + 1,
                          ending);
}

bool labels_write(const pw_matchbox *machine, const labels_options *options, const char *path,
                  int *pages, pw_error *error) {
    press job = {.pen.grey = options->grey, .svg = options->svg};
    job.plan = pages_plan(machine, options);
    if (job.plan.order.boxes > LABELS_MAX) {
        return pw_fail(error, PW_ERROR_TOO_BIG, "the machine has %s boxes; at most %s get labels",
                       pw_count_text((uint64_t)job.plan.order.boxes).text,
                       pw_count_text(LABELS_MAX).text);
    }
    *pages = job.plan.pages;
    if (!pen_load(&job.pen, error)) {
        return false;
    }
    int a_file = options->svg ? 1 : *pages;
    char page_path[PW_PATH_MAX];
    for (int page = 0; page < *pages; page += a_file) {
        if (!labels_page_path(path, page, page_path, error) ||
            !app_check_output(page_path, error)) {
            return false;
        }
    }
    for (int page = 0; page < *pages; page += a_file) {
        if (!labels_page_path(path, page, page_path, error) ||
            !write_pages(&job, page, a_file, page_path, error)) {
            return false;
        }
    }
    return true;
}
